#include "platforms/run/platform_yaml.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <weft/config/yaml.hpp>

#include "platforms/soc/plan.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

void make_device_paths_absolute(PlatformSpec& platform, const fs::path& folder) {
    if (platform.devices.empty()) return;
    const DeviceTypes types = device_types_for(platform);
    for (DeviceEntry& entry : platform.devices) {
        const auto name = entry.values.find("type");
        // Planning will say what is wrong with a type.
        if (name == entry.values.end()) continue;
        const auto type = std::ranges::find(types, lower_case(name->second.text),
                                            [](const DeviceType& each) { return lower_case(each.name); });
        if (type == types.end()) continue;
        const std::unique_ptr<DeviceSpec> spec = type->make_spec();
        const Settings settings = spec->settings();
        for (const Setting& setting : settings.all()) {
            const auto found = entry.values.find(setting.key);
            if (setting.field.form != Form::path || found == entry.values.end()) continue;
            DeviceEntry::Value& value = found->second;
            if (!value.text.empty())
                value.text = folder / (value.place.empty() ? "" : platform.folder) / value.text;
        }
    }
}

std::vector<std::pair<std::string, std::string>> values_of(RunSpec spec) {
    // The file may be saved in any folder.
    make_paths_absolute(spec, fs::current_path());

    std::vector<std::pair<std::string, std::string>> values{{"format", "1"}};
    const auto add = [&](const Settings& given, const Settings& usual, std::string_view always) {
        for (const Setting& setting : given.changed_from(usual, always))
            values.emplace_back(setting.key, setting.field.show());
    };
    RunSpec defaults;
    add(run_settings(spec), run_settings(defaults), "network.topology");
    // A figure that overrides the technology's file counts even where it is the default.
    const Settings technology = technology_settings(spec.technology);
    for (const Setting& setting : technology.all()) {
        if (std::ranges::count(spec.technology.given, setting.key) != 0)
            values.emplace_back(setting.key, setting.field.show());
    }
    defaults.classes.resize(spec.classes.roles.size());
    for (std::size_t index = 0; index < spec.classes.roles.size(); ++index) {
        add(class_settings(spec.classes, index), class_settings(defaults.classes, index),
            "classes." + std::to_string(index) + ".pattern");
    }
    if (spec.periods)
        add(period_settings(*spec.periods), period_settings(defaults.periods.emplace()), "periods.length");
    for (const DeviceEntry& entry : spec.platform.devices) {
        for (const auto& [key, value] : entry.values)
            values.emplace_back(fmt::format("devices.{}.{}", entry.name, key), value.text);
    }
    return values;
}

}  // namespace

void make_paths_absolute(RunSpec& spec, const fs::path& folder) {
    resolve_paths(spec, folder);
    resolve_libraries(spec.platform, folder);
    make_device_paths_absolute(spec.platform, folder);
}

std::string platform_yaml(RunSpec spec) {
    return write_yaml(values_of(std::move(spec)));
}

std::vector<std::string> input_files(const RunSpec& spec) {
    RunSpec read = spec;
    read.waveform.file = read.follow.log = read.follow.diagram = read.platform.record = "";
    std::vector<std::string> files;
    for (const auto& [key, value] : values_of(std::move(read))) {
        // A path is all of a value or follows a kind, as in file:/a/b, and is absolute by now.
        for (const std::string& item : key == "libraries" ? split(value, ",") : std::vector{value}) {
            const std::string path = item.substr(std::min(item.find('/'), item.size()));
            std::error_code absent;
            if (fs::is_regular_file(path, absent)) files.push_back(path);
        }
    }
    return files;
}

}  // namespace weft

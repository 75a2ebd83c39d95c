#include "platforms/run/assignments.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

#include "platforms/run/platform_yaml.hpp"

namespace weft {

Settings recording_settings(RunSpec& scratch, Assignments& assignments) {
    Settings recording{};
    const Settings settings = run_settings(scratch);
    for (Setting setting : settings.all()) {
        Field& field = setting.field;
        // The value may come by its option or by --set, so the place has both names.
        const std::string place =
            setting.option.empty() ? "--set" : fmt::format("{} (--{})", setting.key, setting.option);
        field.assign = [&assignments, place, key = setting.key,
                        assign = field.assign](const std::string& text) {
            assign(text);
            assignments.push_back({key, text, place});
        };
        if (field.assign_below) {
            field.assign_below = [&assignments, section = setting.key + "."](
                                     const std::string& key, const std::string& text, const std::string&) {
                assignments.push_back({section + key, text, "--set"});
            };
        }
        recording += {setting};
    }
    return recording;
}

std::string key_for(const std::string& name) {
    RunSpec spec;
    const Settings settings = run_settings(spec);
    const auto found = std::ranges::find(settings.all(), lower_case(name), &Setting::option);
    return name.empty() || found == settings.all().end() ? name : found->key;
}

void assign(const Assignments& assignments, const std::filesystem::path& folder, RunSpec& spec) {
    if (assignments.empty()) return;
    const Settings settings = run_settings(spec);
    for (const Assignment& each : assignments) {
        at_place(each.place, [&] { settings.assign(each.key, each.value); });
        // So that a later complaint about the device names this line.
        for (DeviceEntry& device : spec.platform.devices) {
            for (auto& value : device.values) {
                if (value.second.place.empty()) value.second.place = each.place;
            }
        }
    }
    spec.platform.folder = folder;
    make_paths_absolute(spec, folder);
}

}  // namespace weft

#include "platforms/run/platform_yaml.hpp"

#include <filesystem>

#include <weft/config/yaml.hpp>

namespace weft {

std::string platform_yaml(RunSpec spec) {
    // The file may be saved in any folder.
    resolve_paths(spec, std::filesystem::current_path());

    std::vector<std::pair<std::string, std::string>> values{{"format", "1"}};
    const auto add = [&](const Settings& given, const Settings& usual, std::string_view always) {
        for (const Setting& setting : given.changed_from(usual, always))
            values.emplace_back(setting.key, setting.field.show());
    };
    RunSpec defaults;
    add(run_settings(spec), run_settings(defaults), "network.topology");
    defaults.classes.resize(spec.classes.roles.size());
    for (std::size_t index = 0; index < spec.classes.roles.size(); ++index) {
        add(class_settings(spec.classes, index), class_settings(defaults.classes, index),
            "classes." + std::to_string(index) + ".pattern");
    }
    if (spec.periods)
        add(period_settings(*spec.periods), period_settings(defaults.periods.emplace()), "periods.length");
    return write_yaml(values);
}

}  // namespace weft

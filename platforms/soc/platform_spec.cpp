#include "platforms/soc/platform_spec.hpp"

#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

#include "platforms/soc/plan.hpp"

namespace weft {
namespace {

DeviceEntry& entry_for(PlatformSpec& spec, const std::string& name, const std::string& key,
                       const std::string& place) {
    const auto found = spec.device_places.find(lower_case(name));
    if (found != spec.device_places.end()) return spec.devices[found->second];
    if (place.empty() && key != "type") {
        std::vector<std::string> names;
        for (const DeviceEntry& each : spec.devices) names.push_back(each.name);
        throw InputError{"there is no device \"" + name + "\"; " +
                         (names.empty() ? "" : "the nearest is \"" + nearest(name, names) + "\", and ") +
                         "a new one starts with its type"};
    }
    if (name.empty() || std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
        throw InputError{"a device needs a name of one line, without tabs"};
    if (spec.devices.size() == limits::devices)
        throw InputError{"more than " + std::to_string(limits::devices) + " devices"};
    spec.device_places.emplace(lower_case(name), spec.devices.size());
    return spec.devices.emplace_back(DeviceEntry{name, place.empty() ? "--set" : place});
}

void assign_device_key(PlatformSpec& spec, const std::string& path, const std::string& text,
                       const std::string& place) {
    constexpr std::size_t most_keys = 100;
    const std::size_t dot = path.find('.');
    if (dot == std::string::npos)
        throw InputError{"device \"" + path + "\" needs keys, as in {type: memory, node: 0}"};
    const std::string key = lower_case(path.substr(dot + 1));
    DeviceEntry& entry = entry_for(spec, path.substr(0, dot), key, place);
    if (!place.empty() && path.ends_with('.')) return;
    const auto earlier = entry.values.find(key);
    if (earlier != entry.values.end() && !place.empty())
        throw InputError{path + " is given twice; remove one"};
    if (entry.values.size() == most_keys)
        throw InputError{"device \"" + entry.name + "\" has more keys than any type takes"};
    entry.values[key] = {text, place};
}

}  // namespace

void resolve_libraries(PlatformSpec& spec, const std::string& folder) {
    if (spec.libraries.empty()) return;
    for (const std::string& library : split(std::exchange(spec.libraries, {}), ",")) {
        if (!spec.libraries.empty()) spec.libraries += ',';
        spec.libraries += std::filesystem::path{folder} / library;
    }
}

Settings platform_settings(PlatformSpec& spec) {
    Field devices{"a section for each device",
                  [](const std::string& /*text*/) {
                      throw InputError{"is a section; give it lines such as ram: {type: memory, node: 0}"};
                  },
                  [] { return std::string{}; }};
    devices.assign_below = [&spec](const std::string& path, const std::string& text,
                                   const std::string& place) { assign_device_key(spec, path, text, place); };
    return {
        {"duration", "duration", field::time(spec.duration, 1e-9, 1e3),
         "How long a platform runs; by default until its work is done."},
        {"record", "record", field::path(spec.record, "a .csv file"),
         "Writes a platform's transactions as a trace."},
        {"libraries", "", field::text(spec.libraries, "a list of shared libraries"),
         "Libraries that add device types."},
        {"devices", "", devices,
         "A platform's devices. An option sets one key, as in --set devices.camera.burst='256 B'."},
    };
}

}  // namespace weft

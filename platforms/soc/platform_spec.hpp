#pragma once

#include <map>
#include <string>
#include <vector>

#include <weft/config/settings.hpp>

namespace weft {

/// A device's lines of the platform file, with any options on top. Only its type can make sense of them.
struct DeviceEntry {
    struct Value {
        std::string text;
        std::string place;  ///< Such as "soc.yaml:14", or empty for an option.
    };

    std::string name;
    std::string place;
    std::map<std::string, Value> values{};  ///< By key, in lower case.
};

/// What a platform file adds to its network.
struct PlatformSpec {
    double duration = 0;  ///< In seconds; 0 to run until the work is done.
    std::string record;
    std::string libraries;  ///< Paths, with commas between them.
    std::vector<DeviceEntry> devices;
    std::map<std::string, std::size_t> device_places;  ///< Into `devices`, by name in lower case.
    std::string folder;  ///< That of the file, to which the paths in it are relative.
};

Settings platform_settings(PlatformSpec& spec);

/// Puts `folder` in front of each relative path of a library.
void resolve_libraries(PlatformSpec& spec, const std::string& folder);

}  // namespace weft

#include <dlfcn.h>

#include <filesystem>
#include <set>

#include <weft/core/error.hpp>

#include "platforms/soc/plan.hpp"
#include "testbenches/devices/device_types.hpp"

namespace weft {
namespace {

// It stays loaded, as the devices' code is in it.
void load(const std::string& path, DeviceTypes& types) {
    void* library = dlopen(path.c_str(), RTLD_NOW);
    if (library == nullptr) throw InputError{dlerror()};
    auto* add = reinterpret_cast<decltype(&weft_add_device_types)>(dlsym(library, "weft_add_device_types"));
    if (add == nullptr)
        throw InputError{path + " does not define weft_add_device_types; see docs/your-ip.md"};
    add(types);
    std::set<std::string> names;
    for (const DeviceType& type : types) {
        if (names.insert(lower_case(type.name)).second) continue;
        throw InputError{path + " adds the type " + type.name + ", which exists; rename it"};
    }
}

}  // namespace

DeviceTypes device_types_for(const PlatformSpec& platform) {
    DeviceTypes types = built_in_device_types();
    if (platform.libraries.empty()) return types;
    // An absolute path keeps the loader from searching elsewhere.
    for (const std::string& path : split(platform.libraries, ",")) {
        at_place("libraries", [&] { load(std::filesystem::absolute(path), types); });
    }
    return types;
}

}  // namespace weft

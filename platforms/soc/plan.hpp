#pragma once

#include <map>

#include <weft/config/network_spec.hpp>
#include <weft/core/types.hpp>
#include <weft/device/device_type.hpp>
#include <weft/tlm/options.hpp>

#include "platforms/soc/platform_spec.hpp"

namespace weft {

/// What a flow must achieve, in bytes per second and seconds. 0 asks for nothing.
struct Requirements {
    double bandwidth = 0;
    double latency_mean = 0;
    double latency_p50 = 0;
    double latency_p99 = 0;
    double latency_max = 0;

    [[nodiscard]] bool any() const {
        return bandwidth + latency_mean + latency_p50 + latency_p99 + latency_max != 0;
    }
};

/// The keys that devices of all types share.
struct CommonSpec {
    std::string type;
    std::string nodes;
    unsigned count = 1;
    std::uint64_t interleave = 0;
    double clock_hertz = 0;
    Qos qos;
    std::optional<std::uint64_t> weight;
    Requirements require;
};

Settings common_settings(CommonSpec& spec);

/// One copy of a device, checked and ready to build.
struct PlannedDevice {
    std::string name;
    std::string place;  ///< For messages: its line and its name.
    NodeId node = 0;
    unsigned index = 0;  ///< Among the devices of its type.
    CommonSpec common;
    Outline outline;  ///< Its range is this copy's share.
    std::shared_ptr<const DeviceSpec> spec;
};

/// A platform before anything is built.
struct Plan {
    /// A device, or all copies of a repeated one.
    struct Group {
        std::size_t first;
        std::size_t count;
        std::optional<AddressRange> range;
    };

    NetworkSpec network;  ///< With its arbitration settled.
    std::vector<PlannedDevice> devices;
    std::map<std::string, Group> groups;  ///< By name in lower case.

    // These throw InputError.
    [[nodiscard]] const Group& group(const std::string& name) const;
    [[nodiscard]] AddressRange range_of(const std::string& name) const;

    [[nodiscard]] bool has(Lifetime lifetime) const;
};

/// Loads the libraries and checks the devices. It simulates nothing. Throws InputError.
Plan plan_platform(const PlatformSpec& platform, const NetworkSpec& network);

/// The built-in types and those of the platform's libraries. Throws InputError.
DeviceTypes device_types_for(const PlatformSpec& platform);

}  // namespace weft

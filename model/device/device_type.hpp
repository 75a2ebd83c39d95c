#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <weft/config/settings.hpp>
#include <weft/tlm/address_range.hpp>

namespace weft {

class BuildContext;
class Device;

/// Steady traffic that a device will ask for.
struct Demand {
    std::string target;  ///< A device's name.
    double read_bytes_per_second = 0;
    double write_bytes_per_second = 0;
    unsigned burst_bytes = 0;
};

enum class Lifetime {
    finite,   ///< It only responds, or runs out of work.
    endless,  ///< It works for as long as the run lasts.
    program,  ///< It runs a program, which is expected to end the run through a finisher.
    finisher  ///< It can end the run.
};

/// What a platform must know of a device before anything is built.
struct Outline {
    std::optional<AddressRange> range{};  ///< If it is a target.
    Lifetime lifetime = Lifetime::finite;
    unsigned virtual_networks = 0;  ///< Beyond those of requests, responses and messages.
    std::vector<Demand> demands{};
};

/// A device as the platform file describes it. The keys type, node, count, clock, require and those of
/// quality of service belong to the platform.
class DeviceSpec {
public:
    virtual ~DeviceSpec() = default;

    /// Its keys, such as "latency", bound to its fields.
    virtual Settings settings() = 0;

    /// Throws InputError for settings that are missing or do not go together.
    [[nodiscard]] virtual Outline outline() const = 0;

    /// Called for each copy of a repeated device. The spec outlives the device. Throws InputError.
    [[nodiscard]] virtual std::unique_ptr<Device> build(BuildContext& context) const = 0;
};

/// What `type:` names in a platform file.
struct DeviceType {
    std::string name;
    std::string help;
    std::unique_ptr<DeviceSpec> (*make_spec)();
};

using DeviceTypes = std::vector<DeviceType>;

template <class Spec>
DeviceType device_type(std::string name, std::string help) {
    return {std::move(name), std::move(help),
            []() -> std::unique_ptr<DeviceSpec> { return std::make_unique<Spec>(); }};
}

/// The keys base and size. What `range` holds beforehand is their default.
inline Settings range_settings(AddressRange& range) {
    return {{"base", "", field::address(range.base), "Its first address."},
            {"size", "", field::size(range.size), "The size of its address range."}};
}

}  // namespace weft

/// A shared library defines this to add its types, once a platform file lists it under `libraries`.
extern "C" void weft_add_device_types(weft::DeviceTypes& types);

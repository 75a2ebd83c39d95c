#pragma once

#include <deque>

#include <weft/device/device.hpp>
#include <weft/fabric/network.hpp>

#include "platforms/soc/platform_result.hpp"
#include "platforms/soc/recording.hpp"

namespace weft {

/// Those of requests, responses and messages, and any that the devices add.
unsigned virtual_networks_for(const Plan& plan);

/// A plan's network and devices, built. It gathers what they do into `result`.
class Platform {
public:
    /// `recording` may be null. Throws InputError.
    Platform(PlatformResult& result, Recording* recording);
    ~Platform();

    Network& network() { return network_; }
    [[nodiscard]] const std::vector<Device*>& devices() const { return devices_; }

    [[nodiscard]] bool has_ended() const { return !result_.ending.empty(); }

    /// The first call counts. From then on, transactions add only their latencies to the result.
    void end(std::string why);

private:
    class Context;

    void count(std::size_t device, const Passage& passage, const PacketFormat& format);
    void record(std::size_t device, const Passage& passage);

    PlatformResult& result_;
    Recording* recording_;
    Network network_;
    std::vector<std::unique_ptr<Context>> contexts_;
    std::vector<Device*> devices_;
    std::map<unsigned, std::size_t> device_of_target_;
    std::map<std::type_index, std::shared_ptr<void>> shared_;
};

}  // namespace weft

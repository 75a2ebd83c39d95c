#pragma once

#include <string>

#include <weft/core/limits.hpp>

namespace weft {

struct NetworkSpec;
struct Topology;

/// The longest packet that a network can carry.
struct PacketLimit {
    unsigned flits = limits::packet_flits;
    std::string reason = "no network carries more";  ///< With the remedy.

    /// Throws InputError for a longer packet.
    void require(unsigned packet_flits) const {
        if (packet_flits > flits) refuse(packet_flits);
    }

private:
    [[noreturn]] void refuse(unsigned packet_flits) const;
};

PacketLimit packet_limit(const NetworkSpec& spec, const Topology& topology);

}  // namespace weft

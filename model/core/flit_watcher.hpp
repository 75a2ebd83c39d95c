#pragma once

#include <weft/core/flit.hpp>
#include <weft/core/packet.hpp>

namespace weft {

/// Sees each flit enter and leave a network. Cycles are the network's.
class FlitWatcher {
public:
    virtual ~FlitWatcher() = default;

    virtual void injected(const Packet& packet, Flit flit, Cycle now) = 0;
    virtual void ejected(const Packet& packet, Flit flit, Cycle now) = 0;
};

}  // namespace weft

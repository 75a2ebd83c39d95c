#pragma once

#include <weft/core/packet.hpp>

namespace weft {

/// A sink that admits every packet and only counts it, and whose counts are read between runs of the network.
/// The fast level may hand it a packet as soon as the trip is booked, if that ends within the run.
class Tally : public PacketSink {
public:
    bool admit(const Packet& /*packet*/) final { return true; }
};

}  // namespace weft

#include <weft/core/packet.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {

void PacketSink::lose(const Packet& packet) {
    throw InputError{
        fmt::format("node {} cannot reach node {} in cycle {}, as the router of one of them has failed; fail "
                    "another router, or links",
                    packet.source, packet.destination, packet.injected)};
}

}  // namespace weft

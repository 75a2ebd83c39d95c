#include <weft/router/packet_limit.hpp>

#include <fmt/format.h>

#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/router/bit_errors.hpp>
#include <weft/routing/bubble_rings.hpp>

namespace weft {

void PacketLimit::refuse(unsigned packet_flits) const {
    throw InputError{
        fmt::format("a packet of {} flits is over the limit of {}: {}", packet_flits, flits, reason)};
}

PacketLimit packet_limit(const NetworkSpec& spec, const Topology& topology) {
    PacketLimit limit;
    const auto lower = [&](double flits, std::string reason) {
        if (flits < limit.flits) limit = {static_cast<unsigned>(flits), std::move(reason)};
    };
    if (moves_whole_packets(spec)) {
        lower(spec.buffer, name_of(spec.flow.control) +
                               " keeps a whole packet in one buffer; raise --buffer, or shorten --packet");
    }
    if (uses_bubbles(spec, topology)) {
        const unsigned slot_flits = spec.buffer / spec.router.packet_slots;
        lower(slot_flits,
              fmt::format("bubble flow control keeps {} packets in one buffer; raise --buffer, or shorten "
                          "--packet",
                          spec.router.packet_slots));
    }
    if (spec.links.resend == Resend::end_to_end && spec.links.bit_error_rate > 0) {
        constexpr double least_survival = 0.1;
        const double links = topology.diameter + 2.0;
        lower(std::log(least_survival) / (links * std::log1p(-flit_error_rate(spec))),
              "on the longest route, fewer than 1 in 10 would arrive undamaged; lower "
              "network.bit_error_rate, or set network.resend to link");
    }
    return limit;
}

}  // namespace weft

#include <weft/config/buffered_settings.hpp>

#include <weft/core/limits.hpp>

namespace weft {

Settings link_settings(LinkSpec& links) {
    return {
        {"network.backpressure", "backpressure",
         field::choice(links.backpressure, {{"credit", Backpressure::credit},
                                            {"on-off", Backpressure::on_off},
                                            {"ack-nack", Backpressure::ack_nack}}),
         "How a buffer keeps its sender from overfilling it."},
        {"network.shared_buffer", "",
         field::integer(links.shared_buffer, 0, limits::buffer_flits - 1, "flits"),
         "The part of each virtual channel's buffer that goes to a pool for its whole port."},
        {"network.shared_buffer_policy", "",
         field::choice(links.sharing,
                       {{"free", Sharing::free}, {"even", Sharing::even}, {"halving", Sharing::halving}}),
         "How much of its port's buffers a virtual channel may hold: all, an equal part for each that "
         "carries a "
         "packet, or that part rounded down to a half, a quarter and so on."},
        {"network.shared_buffer_limit", "",
         field::integer(links.most_held, 0, limits::buffer_flits * limits::vcs_per_port, "flits"),
         "The most that one virtual channel may hold in a shared buffer, unless it is 0."},
        {"network.bit_error_rate", "bit-error-rate", field::real(links.bit_error_rate, 0, 0.1),
         "The chance that a link flips a bit."},
        {"network.resend", "",
         field::choice(links.resend, {{"link", Resend::link}, {"end-to-end", Resend::end_to_end}}),
         "Whether each link checks and resends flits, or the nodes check and resend packets."},
    };
}

Settings organization_settings(RouterSpec& router) {
    constexpr unsigned most_speedup = 16;
    return {
        {"network.router.organization", "organization",
         field::choice(router.organization, {{"input-queued", Organization::input_queued},
                                             {"virtual-output-queues", Organization::virtual_output_queues},
                                             {"output-queued", Organization::output_queued},
                                             {"crosspoint", Organization::crosspoint}}),
         "Where flits wait for their output."},
        {"network.router.queue", "", field::integer(router.queue, 0, limits::buffer_flits, "flits"),
         "The queue of an output, or of a virtual channel at a crosspoint. With 0 it equals the input "
         "buffers that feed it, or after a speed-up has no limit."},
        {"network.router.input_speedup", "", field::integer(router.input_speedup, 1, most_speedup),
         "Switch ports for each input. Its virtual channels are dealt out among them."},
        {"network.router.output_speedup", "", field::integer(router.output_speedup, 1, most_speedup),
         "Switch ports for each output. The inputs are dealt out among them."},
        {"network.router.internal_speedup", "", field::real(router.internal_speedup, 1, most_speedup),
         "Steps of the router's pipeline in each cycle, to three decimals."},
        {"network.router.bypass", "", field::flag(router.bypass),
         "Whether a flit that meets no other crosses the router in a single cycle."},
        {"network.router.packet_slots", "", field::integer(router.packet_slots, 2, limits::buffer_flits),
         "Under bubble flow control, the packets that a buffer holds. Each has an equal part of it."},
    };
}

}  // namespace weft

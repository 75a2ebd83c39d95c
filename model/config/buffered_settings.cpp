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
        {"network.bit_error_rate", "bit-error-rate", field::real(links.bit_error_rate, 0, 0.1),
         "The chance that a link flips a bit."},
        {"network.resend", "",
         field::choice(links.resend, {{"link", Resend::link}, {"end-to-end", Resend::end_to_end}}),
         "Whether each link checks and resends flits, or the nodes check and resend packets."},
    };
}

Settings organization_settings(RouterSpec& router) {
    constexpr unsigned most_speedup = 16;
    const auto arbiter = [](Arbiter& value) {
        return field::choice(value, {{"round-robin", Arbiter::round_robin}, {"matrix", Arbiter::matrix}});
    };
    return {
        {"network.router.vc_arbiter", "", arbiter(router.vc_allocator.arbiter),
         "The arbiters of a separable virtual-channel allocator. matrix grants the least recently served."},
        {"network.router.switch_arbiter", "", arbiter(router.switch_allocator.arbiter),
         "The arbiters of a separable switch allocator."},
        {"network.router.organization", "organization",
         field::choice(router.organization, {{"input-queued", Organization::input_queued},
                                             {"virtual-output-queues", Organization::virtual_output_queues},
                                             {"output-queued", Organization::output_queued},
                                             {"crosspoint", Organization::crosspoint}}),
         "Where flits wait for their output."},
        {"network.router.queue", "", field::integer(router.queue, 0, limits::buffer_flits, "flits"),
         "The queue of an output, or of a virtual channel at a crosspoint. With 0 it equals the input "
         "buffers "
         "that feed it."},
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

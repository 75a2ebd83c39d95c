#include <weft/fast/legs.hpp>

namespace weft {

Legs::Legs(const NetworkSpec& spec, const Topology& topology) {
    std::vector<std::size_t> first_output;
    std::size_t count = topology.nodes();
    for (const RouterShape& shape : topology.routers) {
        first_output.push_back(count);
        count += shape.outputs;
    }
    all.resize(count);

    const auto leaving = [&](Port from) -> Leg& {
        Leg* outputs = &all[first_output[from.router]];
        outputs[from.index].driver = &outputs[topology.routers[from.router].driver(from.index)].link;
        return outputs[from.index];
    };
    const auto lead = [&](Leg& leg, Port to) -> Leg& {
        leg.router = to.router;
        leg.port = static_cast<std::uint16_t>(to.index);
        leg.onward = all.data() + first_output[to.router];
        return leg;
    };
    const auto time = [&](Leg& leg, const LegTiming& timing) {
        leg.body_cycles = timing.to_link + timing.link.spec().latency;
        leg.head_cycles = leg.body_cycles + timing.head_stages;
        leg.spare_buffer = spec.buffer - std::min(spec.buffer, timing.credit_loop + timing.head_stages);
        leg.per_flit = timing.per_flit;
        if (timing.link.is_plain()) return;
        leg.crossing = std::make_unique<Leg::Crossing>(Leg::Crossing{timing, {}});
        has_crossings = true;
    };

    const LegTimer timer{spec, topology};
    for (const Channel& channel : topology.channels) {
        Leg& leg = lead(leaving(channel.from), channel.to);
        time(leg, timer.channel(channel));
        by_channel.push_back(&leg);
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        time(lead(all[node], terminal.injection), timer.injection(node));
        time(leaving(terminal.ejection), timer.ejection(node));
    }
}

}  // namespace weft

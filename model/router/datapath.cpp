#include <weft/router/datapath.hpp>

namespace weft {

Datapath::Datapath(RouterId id, const RouterShape& shape, RouterContext& context)
    : inputs_{shape.inputs * context.port_vcs, context.lane_flits, context.arena, sizeof(WayOut)},
      outputs_{shape.outputs, context.port_vcs, context.spec.buffer, context.spec.router.vc_release,
               context.arena},
      switch_{context.spec.router.switch_allocator,
              shape.inputs,
              shape.outputs,
              context.port_vcs,
              context.workspace_of(id).bids,
              context.arena,
              context.switch_matcher(id, shape.inputs, shape.outputs)},
      words_{words_for(inputs_.lanes())},
      sets_{words_ == 1 ? &only_sets_ : context.arena.array<LaneSets>(words_)},
      timing_{context.spec.router, shape.outputs, context.arena},
      stalled_until_{context.arena.uninitialized<Cycle>(inputs_.lanes())} {
    for (unsigned output = 0; output < shape.outputs; ++output)
        switch_.set_driver(output, shape.driver(output));
    for (unsigned lane = 0; lane < inputs_.lanes(); ++lane) new (&way_out(lane)) WayOut;
}

void Datapath::use_entrances(const FlitEntrance* outputs, const CreditEntrance* inputs) {
    if (timing_.in_rounds()) return;
    entrances_ = outputs;
    for (unsigned lane = 0; lane < inputs_.lanes(); ++lane) {
        const CreditEntrance& entrance = inputs[switch_.lane(lane).input];
        if (entrance.counters == nullptr) continue;  // a port without a link
        way_out(lane).far_credits = &entrance.counters[switch_.lane(lane).vc];
        way_out(lane).credit_delay = static_cast<std::uint16_t>(timing_.read(0) + entrance.latency);
    }
}

}  // namespace weft

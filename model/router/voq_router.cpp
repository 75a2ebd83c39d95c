#include <weft/router/voq_router.hpp>

#include <weft/allocation/precedence.hpp>

namespace weft {

VoqRouter::VoqRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : SortedQueues{id, shape, context},
      reading_{context.spec.router.switch_allocation_delay - 1},
      drivers_{shape.outputs},
      allocator_{context.spec.router.switch_allocator,
                 shape.inputs,
                 shape.outputs,
                 context.workspace_of(id).bids,
                 context.arena,
                 context.switch_matcher(id, shape.inputs, shape.outputs)},
      vc_pointers_(shape.inputs * drivers_) {}

std::span<SwitchRequest> VoqRouter::allocate(Cycle now) {
    requests_.clear();
    for (std::size_t place = 0; place < waiting().size(); ++place) {
        const Queue& queue = *waiting()[place];
        if (!can_leave(queue, now)) continue;
        const unsigned turn = static_cast<unsigned>(queue.vc - vc_pointer(queue)) % mask_bits;
        requests_.push_back({queue.input, queue.driver, static_cast<std::uint16_t>(place), 0,
                             static_cast<std::uint16_t>(turn)});
    }
    if (context().spec.arbitration == Arbitration::age) {
        rank_by_precedence(
            std::span{requests_},
            [this](const SwitchRequest& each) { return precedence(*waiting()[each.lane]); },
            context().workspace().precedences);
    }
    return allocator_.match(requests_);
}

}  // namespace weft

#pragma once

#include <weft/router/sorted_queues.hpp>

namespace weft {

/// Virtual output queues: the flits in each input buffer are queued by output, so that the switch allocator
/// sees every output that an input has a flit for.
class VoqRouter : public SortedQueues {
public:
    VoqRouter(RouterId id, const RouterShape& shape, RouterContext& context);

    template <class Links>
    bool step(Cycle now, Links& links) {
        for_each_occupied_lane(
            [&](unsigned lane) { links.keep_clock_until(join(lane, queue_for(lane, now), now)); });
        for (const SwitchRequest& winner : allocate(now)) {
            Queue& queue = *waiting()[winner.lane];
            vc_pointer(queue) = queue.vc + 1;
            leave(queue, now, links);
            links.send_credit(queue.input, queue.vc, now + reading_);
        }
        return tidy();
    }

private:
    /// Returns the winners. Their `lane` is a place in waiting().
    std::span<SwitchRequest> allocate(Cycle now);
    std::uint16_t& vc_pointer(const Queue& queue) {
        return vc_pointers_[queue.input * drivers_ + queue.driver];
    }

    unsigned reading_;
    std::size_t drivers_;
    Allocator<SwitchRequest> allocator_;
    std::vector<std::uint16_t> vc_pointers_;
    std::vector<SwitchRequest> requests_;
};

}  // namespace weft

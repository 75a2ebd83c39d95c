#pragma once

#include <weft/router/sorted_queues.hpp>

namespace weft {

/// A router with buffers past its inputs, so that nothing has to be matched. In each cycle every input moves
/// a flit into a queue that has room, and every output takes a flit from one of its queues.
///
/// `Buffers` says when a queue has room, and in which order an output serves its queues.
template <class Buffers>
class BufferedSwitch : public SortedQueues {
public:
    BufferedSwitch(RouterId id, const RouterShape& shape, RouterContext& context)
        : SortedQueues{id, shape, context},
          buffers_{context.spec.router.queue != 0
                       ? context.spec.router.queue
                       : Buffers::usual_flits(inputs().lanes(), context.spec.buffer)},
          by_age_{context.spec.arbitration == Arbitration::age},
          input_arbiters_{shape.inputs},
          output_arbiters_{shape.outputs} {}

    template <class Links>
    bool step(Cycle now, Links& links) {
        const unsigned vcs = context().port_vcs;
        for_each_occupied_lane([&](unsigned lane) {
            Queue& queue = queue_for(lane, now);
            if (!buffers_.has_room(queue.fill, fill_for(queue.output))) return;
            const std::int64_t rank =
                by_age_ ? context().packets[inputs().front(lane).packet].precedence() : 0;
            input_arbiters_.ask(queue.input, queue.vc, rank, queue);
        });
        input_arbiters_.grant([&](Queue& queue) {
            links.keep_clock_until(join(queue.input * vcs + queue.vc, queue, now));
            links.send_credit(queue.input, queue.vc, now);
        });
        for (Queue* queue : waiting()) {
            if (!can_leave(*queue, now)) continue;
            const std::int64_t rank = by_age_ ? precedence(*queue) : Buffers::rank(joined(*queue));
            output_arbiters_.ask(queue->driver, queue->input * vcs + queue->vc, rank, *queue);
        }
        output_arbiters_.grant([&](Queue& queue) { leave(queue, now, links); });
        return tidy();
    }

private:
    /// An arbiter for each port. The lowest rank wins, and equals take turns.
    class Arbiters {
    public:
        explicit Arbiters(unsigned ports) : ports_(ports) {}

        void ask(unsigned port, unsigned asker, std::int64_t rank, Queue& queue) {
            Arbiter& arbiter = ports_[port];
            const std::pair bid{rank, asker - arbiter.next};
            if (arbiter.winner == nullptr) {
                asked_.push_back(&arbiter);
            } else if (bid >= arbiter.bid) {
                return;
            }
            arbiter.bid = bid;
            arbiter.winner = &queue;
        }

        template <class Grant>
        void grant(Grant grant) {
            for (Arbiter* arbiter : asked_) {
                arbiter->next += arbiter->bid.second + 1;
                grant(*std::exchange(arbiter->winner, nullptr));
            }
            asked_.clear();
        }

    private:
        struct Arbiter {
            std::pair<std::int64_t, unsigned> bid;
            Queue* winner = nullptr;
            unsigned next = 0;
        };

        std::vector<Arbiter> ports_;
        std::vector<Arbiter*> asked_;
    };

    Buffers buffers_;
    bool by_age_;
    Arbiters input_arbiters_;
    Arbiters output_arbiters_;
};

/// One memory at each output, which all inputs may write in one cycle. It is served in order of arrival.
struct OutputBuffers {
    static unsigned usual_flits(unsigned lanes, unsigned buffer) { return lanes * buffer; }
    static std::int64_t rank(Cycle joined) { return static_cast<std::int64_t>(joined); }

    /// Each lane has a place of its own, or packets that wait for a virtual channel could shut its holder
    /// out.
    [[nodiscard]] bool has_room(unsigned own, unsigned at_output) const {
        return own == 0 || at_output < flits;
    }

    unsigned flits;
};

/// A buffer for each virtual channel at each crosspoint. They take turns.
struct CrosspointBuffers {
    static unsigned usual_flits(unsigned /*lanes*/, unsigned buffer) { return buffer; }
    static std::int64_t rank(Cycle /*joined*/) { return 0; }

    [[nodiscard]] bool has_room(unsigned own, unsigned /*at_output*/) const { return own < flits; }

    unsigned flits;
};

}  // namespace weft

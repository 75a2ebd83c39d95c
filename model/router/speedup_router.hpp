#pragma once

#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/router/steps.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {

/// A router whose switch is faster than its links. It has several switch ports for each input or output, or
/// takes several steps in a cycle. Flits and credits then wait for their links in queues. Its
/// packets may also hold the switch.
class SpeedupRouter : public VcRouter {
public:
    SpeedupRouter(RouterId id, const RouterShape& shape, RouterContext& context);

    template <class Links>
    bool step(Cycle now, Links& links) {
        return take_steps(now, links, *this);
    }

    [[nodiscard]] std::vector<Gauge> gauges() const;

    // What take_steps() asks of `stages`.
    Cycle allocate_vcs(Cycle step, SwitchRequest*& end);
    std::span<SwitchRequest> allocate_switch(std::span<SwitchRequest> requests, Cycle step);
    void moved(unsigned /*lane*/) {}

protected:
    template <class Links, class Stages>
    bool take_steps(Cycle now, Links& links, Stages& stages);

    /// As vc_request(), but it keeps to the rounds of the route stage, and to vc_needs_credit.
    VcRequest request_vc(unsigned lane, Cycle step, Cycle& busy_until);

    /// An allocator for the switch's ports. `stream` is as for make_matcher().
    Allocator<SwitchRequest> make_allocator(const AllocatorSpec& spec, std::uint32_t stream);

    /// Gives a winner's rivals at its input the next turn.
    void pass_turn(const SwitchRequest& winner) {
        vc_pointers_[winner.input] = switch_.lane(winner.lane).vc + 1;
    }

    const RouterShape& shape_;

private:
    struct Crossed {
        Flit flit;
        Cycle step;
        unsigned output;
        unsigned vc;
    };

    struct Freed {
        Cycle step;
        unsigned vc;
    };

    /// The wiring is fixed: a virtual channel has one copy of its input, and an input one of each output.
    struct Wires {
        std::uint16_t input;  ///< Of the switch.
        std::uint16_t output_copy;
    };

    /// The links as the pipeline sees them: it counts steps, and they count cycles.
    template <class Links>
    struct Inside {
        void send_flit(unsigned output, unsigned vc, Flit flit, Cycle step) {
            keep_clock_until(router.cross({flit, step, output, vc}));
        }
        void send_credit(unsigned input, unsigned vc, Cycle step) {
            // With one step in a cycle, no credit waits for another.
            if (router.steps_.are_cycles() && step == now) return links.send_credit(input, vc, now);
            router.credits_.push(input, {step, vc});
        }
        void keep_clock_until(Cycle step) { busy_until = std::max(busy_until, step); }

        SpeedupRouter& router;
        Links& links;
        Cycle now;
        Cycle busy_until = 0;  ///< A step.
    };

    /// A link carries one flit in a cycle, and back the credits of one step.
    template <class Links>
    void drive_links(Cycle now, Links& links);

    /// Returns the step in which it is across.
    Cycle cross(Crossed crossed) {
        if (in_rounds_)
            crossed.step = traversal_rounds_.finish(crossed.step + 1 - traversal_rounds_.cycles());
        flits_.push(shape_.driver(crossed.output), crossed);
        return crossed.step;
    }

    /// Drops the requests for full outputs, and numbers the others' ports as the switch does.
    std::span<SwitchRequest> wire(std::span<SwitchRequest> requests, Cycle step);

    /// Moves to the front the requests of packets that hold the switch, and drops their rivals, even where a
    /// holder turns out to have no credit. Returns how many are at the front.
    std::size_t seat_holders(std::span<SwitchRequest>& requests);

    unsigned input_copies_;
    unsigned output_copies_;
    unsigned queue_limit_;
    bool keeps_switch_;
    bool in_rounds_;
    Steps steps_;
    Rounds route_rounds_;
    Rounds traversal_rounds_;
    Bids bids_;
    Allocator<SwitchRequest> allocator_;
    std::vector<Wires> wires_;           ///< By lane.
    std::vector<unsigned> vc_pointers_;  ///< By input of the switch.
    std::vector<SwitchRequest> held_;    ///< The grants of the last step whose packets go on.
    LinkQueues<Crossed> flits_;          ///< By driver.
    LinkQueues<Freed> credits_;          ///< By input.
};

template <class Links, class Stages>
bool SpeedupRouter::take_steps(Cycle now, Links& links, Stages& stages) {
    Inside<Links> inside{*this, links, now};
    bool busy = true;
    for (Cycle step = steps_.first_of(now), end = steps_.first_of(now + 1); busy && step < end; ++step) {
        const auto move = [&](std::span<SwitchRequest> winners) {
            for (const SwitchRequest& winner : winners) {
                const LaneSets& sets = sets_[winner.lane / mask_bits];
                if ((sets.allocated & ~sets.starved & bit(winner.lane)) == 0) continue;
                traverse(winner.lane, step, inside);
                stages.moved(winner.lane);
                if (keeps_switch_ && (sets.allocated & bit(winner.lane)) != 0 &&
                    inputs_.fill(winner.lane) != 0)
                    held_.push_back(winner);
            }
        };
        busy = step_with(
            step, inside, [&](SwitchRequest*& last) { return stages.allocate_vcs(step, last); },
            [&](std::span<SwitchRequest> requests) {
                requests = wire(requests, step);
                const std::size_t held = held_.empty() ? 0 : seat_holders(requests);
                move(requests.first(held));
                move(stages.allocate_switch(requests.subspan(held), step));
            });
    }
    links.keep_clock_until(steps_.cycle_of(inside.busy_until));
    drive_links(now, links);
    return busy || !flits_.empty() || !credits_.empty();
}

template <class Links>
void SpeedupRouter::drive_links(Cycle now, Links& links) {
    const Cycle end = steps_.first_of(now + 1);
    flits_.serve(end, [&](unsigned /*driver*/, Ring<Crossed>& queue) {
        links.send_flit(queue.front().output, queue.front().vc, queue.front().flit, now);
        queue.pop_front();
    });
    credits_.serve(end, [&](unsigned input, Ring<Freed>& queue) {
        for (const Cycle step = queue.front().step; !queue.empty() && queue.front().step == step;
             queue.pop_front())
            links.send_credit(input, queue.front().vc, now);
    });
}

}  // namespace weft

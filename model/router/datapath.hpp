#pragma once

#include <weft/allocation/switch_allocator.hpp>
#include <weft/router/entrances.hpp>
#include <weft/router/router_context.hpp>
#include <weft/router/stage_timing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The buffers, switch and credits of an input-queued router: all that moves a packet's flits once it has an
/// output and a virtual channel.
class Datapath {
public:
    struct ReadyLanes {
        Mask heads;   ///< They need a route or a virtual channel.
        Mask movers;  ///< They ask for the switch.
    };

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    SwitchAllocator& switch_allocator() { return switch_; }

    [[nodiscard]] WayOut& way_out(unsigned lane) const {
        return *reinterpret_cast<WayOut*>(inputs_.fifos().address(lane) - sizeof(WayOut));
    }

    /// Completes the ways out, from the entrances that the neighbours at each output and input have granted.
    void use_entrances(const FlitEntrance* outputs, const CreditEntrance* inputs);

    /// Takes the flit of a lane that has won the switch, in a router of up to 64 lanes.
    Flit depart_on_masks(unsigned lane) { return depart(lane, only_sets_); }

    /// Sends the flit of a lane that has won the switch, and its credit.
    template <class Links>
    void traverse(unsigned lane, Cycle now, Links& links) {
        const Lane state = switch_.lane(lane);
        links.send_flit(state.output, state.output_vc, depart(lane, sets_[lane / mask_bits]),
                        timing_.crossed(now, state.output));
        links.send_credit(state.input, state.vc, timing_.read(now));
    }

protected:
    /// The progress of the packets at the front of 64 lanes.
    struct LaneSets {
        Mask allocated = 0;
        Mask starved = 0;  ///< Allocated, and out of credits when last seen.
        Mask stalled = 0;  ///< Inside a stage of several cycles.
        Mask routed = 0;   ///< And not yet allocated.

        [[nodiscard]] Mask waiting() const { return stalled | starved; }
        [[nodiscard]] Mask heads(Mask occupied) const { return occupied & ~(allocated | stalled); }
    };

    Datapath(RouterId id, const RouterShape& shape, RouterContext& context);

    ReadyLanes ready_lanes(Mask occupied, LaneSets& sets, unsigned word, Cycle now) {
        if ((occupied & sets.waiting()) != 0) [[unlikely]] {
            end_waits(occupied, sets, word, now);
            occupied &= ~sets.waiting();
        }
        return {occupied & ~sets.allocated, occupied & sets.allocated};
    }

    /// Gives a routed head the virtual channel that it has won.
    void assign(const VcRequest& winner, Cycle now) {
        const unsigned lane = winner.input;
        const unsigned output = switch_.lane(lane).output;
        const unsigned vc = winner.output - winner.first_output;
        switch_.set_output_vc(lane, vc);
        outputs_.take(output, vc);
        WayOut& way = way_out(lane);
        way.output = static_cast<std::uint16_t>(output);
        way.output_vc = static_cast<std::uint16_t>(vc);
        way.flit = inputs_.front(lane);
        if (entrances_ != nullptr) {
            way.far_fifo = &entrances_[output].fifos[vc];
            way.flit_delay = static_cast<std::uint16_t>(timing_.crossing() + entrances_[output].latency);
        }
        LaneSets& sets = sets_[lane / mask_bits];
        sets.routed ^= bit(lane);
        sets.allocated |= bit(lane);
        if (outputs_.credits(output, vc) == 0) sets.starved |= bit(lane);
        if (timing_.allocated(now) > now + 1) stall(lane, timing_.allocated(now));
    }

    void stall(unsigned lane, Cycle until) {
        sets_[lane / mask_bits].stalled |= bit(lane);
        stalled_until_[lane] = until;
    }

    // In the order of use, which keeps a cycle to few cache lines.
    LaneSets only_sets_;  ///< If there are up to 64 lanes.
    InputBuffers inputs_;
    OutputVcs outputs_;
    SwitchAllocator switch_;
    unsigned words_;
    LaneSets* sets_;
    StageTiming timing_;

private:
    Flit depart(unsigned lane, LaneSets& sets) {
        WayOut& way = way_out(lane);
        FlitFifo& fifo = inputs_.fifos()[lane];
        const Mask own = fifo.bit();
        const Flit flit = way.flit;
        const Mask tail = all_if(flit.is_tail());
        --way.flit.behind;
        fifo.drop();
        sets.allocated ^= tail & own;

        if (outputs_.spend(way.output, way.output_vc, flit.is_tail()) == 0) [[unlikely]]
            sets.starved |= own & ~tail;

        return flit;
    }

    /// An empty lane keeps its mark until it has a flit again.
    void end_waits(Mask occupied, LaneSets& sets, unsigned word, Cycle now) {
        for (const unsigned index : BitsOf{sets.stalled}) {
            sets.stalled ^= all_if(stalled_until_[word * mask_bits + index] <= now) & bit(index);
        }
        for (const unsigned index : BitsOf{sets.starved & occupied}) {
            const WayOut& way = way_out(word * mask_bits + index);
            sets.starved ^= all_if(outputs_.credits(way.output, way.output_vc) != 0) & bit(index);
        }
    }

    const FlitEntrance* entrances_ = nullptr;  ///< By output.
    Cycle* stalled_until_;
};

}  // namespace weft

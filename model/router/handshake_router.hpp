#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/core/random.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/need.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// A wormhole router of one stage: a head reserves its output and leaves in the cycle of its arrival. A
/// packet keeps its virtual channel, and the packets that hold an output have it in turn, ready or not.
class HandshakeRouter {
public:
    /// A request takes a cycle and so does its acknowledgement, for which the next flit waits.
    static constexpr unsigned flit_period = 2;

    /// A mesh router's inputs from north, east, south, west and its node. Near a hot spot the order shows in
    /// delay.
    static constexpr std::array<unsigned, 5> clockwise{3, 0, 2, 1, 4};

    /// What the routers of a network know of each other.
    struct Neighbourhood {
        std::vector<std::vector<std::optional<Port>>> peers;  ///< By router and output; nothing for a node.
        std::vector<const HandshakeRouter*> routers;
    };

    /// A node needs no room in the buffer to send: its flits wait in the link's registers.
    static unsigned injection_depth(const NetworkSpec& spec) { return spec.buffer + spec.terminal_latency; }

    /// Enough that a node which takes every flit never holds its router up.
    static unsigned ejection_depth(const NetworkSpec& spec) {
        return std::max(spec.buffer, spec.terminal_latency + 1);
    }

    HandshakeRouter(RouterId id, const RouterShape& shape, RouterContext& context, Neighbourhood& around);

    template <class Wires>
    bool step(Cycle now, Wires& wires) {
        if (inputs_.occupied(0) == 0) return false;
        if (context_.spec.selection == SelectionPolicy::neighbours) remember_room(now);
        if (vcs_ > 1) pass_turns(now);
        bool may_move = (inputs_.occupied(0) & ~holding_) != 0 && reserve_outputs(now);
        Mask able = 0;
        Mask acknowledged = 0;
        for (const unsigned lane : BitsOf{inputs_.occupied(0) & holding_}) {
            const Lane& state = lanes_[lane];
            able |= all_if(outputs_.credits(state.output, state.vc) != 0) & bit(lane);
            acknowledged |= all_if(now >= ports_[state.output].acknowledged) & bit(lane);
        }
        may_move |= able != 0;
        for (const unsigned lane : BitsOf{(vcs_ > 1 ? one_per_input(able) : able) & acknowledged}) {
            const Lane& state = lanes_[lane];
            ports_[state.output].acknowledged = now + flit_period;
            const Flit flit = inputs_.pop(lane);
            acknowledge_ ^= bit(lane);
            outputs_.spend(state.output, state.vc, flit.is_tail());
            wires.send_flit(state.output, state.vc, flit, now);
            // The line that says a buffer is full has no output register, which a link counts in.
            wires.send_credit(state.input, state.input_vc, now - 1);
            if (flit.is_tail()) release(lane);
        }
        if (may_move) wires.keep_clock_until(now + 1);
        return inputs_.occupied(0) != 0;
    }

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] std::optional<Need> need(unsigned lane) const;
    [[nodiscard]] std::vector<Gauge> gauges() const;

private:
    struct Lane {
        std::uint16_t input = 0;
        std::uint16_t input_vc = 0;
        unsigned output = 0;  ///< These two are what it holds.
        unsigned vc = 0;
        Hops hops;  ///< Of a head that has been routed and holds nothing yet.
    };

    struct Output {
        Cycle acknowledged = 0;
        std::vector<unsigned> holders;  ///< Lanes, in the order in which they came.
        std::size_t turn = 0;
        unsigned remembered_room = 0;
    };

    /// Returns whether a head that found its choice taken could have had another.
    bool reserve_outputs(Cycle now);
    bool reserve(unsigned lane, Cycle now);
    const Hop& select(const Lane& lane, const Packet& packet, unsigned last_rank, Cycle now);
    void release(unsigned lane);

    /// Changes an output's holders or turn, and keeps the sets of lanes in step.
    template <class Change>
    void change_turn(Output& output, Change change);

    /// Each output goes to its next holder every `flit_period` cycles, also while the router sleeps.
    void pass_turns(Cycle now);

    /// Each input draws one of its lanes whose turn it is. Returns those of `able` that are drawn.
    Mask one_per_input(Mask able);

    [[nodiscard]] bool is_congested() const;

    /// The free slots behind an output that has a free virtual channel, and otherwise 0.
    [[nodiscard]] unsigned room(unsigned output) const;

    /// Neighbours see the room as it was when the cycle began, so the order of ticks does not matter.
    void remember_room(Cycle now);
    [[nodiscard]] unsigned room_beyond(const Hop& hop, const Packet& packet, Cycle now) const;

    InputBuffers inputs_;
    OutputVcs outputs_;
    Mask holding_ = 0;
    Mask in_turn_ = 0;      ///< For each output that is held, the lane whose turn it is.
    Mask sharing_ = 0;      ///< Those of them whose output has other holders.
    Mask acknowledge_ = 0;  ///< A lane's bit alternates with each flit that leaves it.
    unsigned vcs_;
    RouterId id_;
    std::vector<Lane> lanes_;
    std::vector<Output> ports_;
    Cycle turns_passed_ = 0;
    Cycle remembered_ = never;
    RouterContext& context_;
    const Neighbourhood& around_;
    Random random_;
};

}  // namespace weft

#pragma once

#include <algorithm>
#include <vector>

#include <weft/router/circuit_lanes.hpp>
#include <weft/router/unbuffered_router.hpp>

namespace weft {

/// Joins an input to an output from a probe to its tear-down. Data crosses in a cycle, and never waits.
///
/// A probe waits for a circuit or a younger probe, but is refused if an older one holds its output. So no
/// ring of probes can wait for each other, and the oldest is never refused.
class CircuitRouter final : public UnbufferedRouter {
public:
    CircuitRouter(RouterId id, const RouterShape& shape, RouterContext& context, Flights& flights)
        : UnbufferedRouter{id, shape, context, 1},
          signals_{shape.outputs * circuit::lanes, 1, context.arena},
          flights_{flights},
          ways_(shape.inputs),
          holders_(shape.outputs) {}

    /// Where signals land, by output and wire.
    InputBuffers& signals() { return signals_; }

    /// Only a flit or a signal changes anything, so no work is ever left for the next cycle.
    template <class Links>
    bool step(Cycle now, Links& links) {
        bool may_move_probes = false;
        take_each(inputs_, [&](unsigned lane, Flit flit) {
            may_move_probes |= lane % circuit::lanes != circuit::data;
            receive(lane / circuit::lanes, lane % circuit::lanes, flit, now, links);
        });
        take_each(signals_, [&](unsigned lane, Flit /*none*/) {
            may_move_probes = true;
            relay(lane / circuit::lanes, lane % circuit::lanes, now, links);
        });
        if (may_move_probes && !waiting_.empty()) {
            std::size_t kept = 0;
            for (Way* way : waiting_) {
                if (!advance_probe(*way, now, links)) waiting_[kept++] = way;
            }
            waiting_.resize(kept);
        }
        return false;
    }

private:
    enum class State { waiting, reserved, connected, wanted };

    /// An input's part of a circuit.
    struct Way {
        State state = State::waiting;
        unsigned input = 0;
        unsigned output = 0;
        Flit probe{};
    };

    template <class Links>
    void receive(unsigned input, unsigned lane, Flit flit, Cycle now, Links& links) {
        Way& way = ways_[input];
        if (lane == circuit::probe) {
            way = {State::waiting, input, route(flit, input, flights_[flit]), flit};
            waiting_.insert(std::ranges::upper_bound(waiting_, flit, older_, &Way::probe), &way);
            return;
        }
        links.send_flit(way.output, lane, flit, now);
        if (lane == circuit::data) {
            count(flit, way.output);
        } else {
            holder_of(way.output) = nullptr;
        }
    }

    template <class Links>
    void relay(unsigned output, unsigned wire, Cycle now, Links& links) {
        Way*& holder = holder_of(output);
        if (wire == circuit::wanted) {
            // It may be meant for a circuit that has gone.
            if (holder != nullptr && holder->output == output) ask_for_release(*holder, now, links);
            return;
        }
        links.send_credit(holder->input, wire, now);
        holder->state = State::connected;
        if (wire == circuit::refused) holder = nullptr;
    }

    /// Returns whether its wait is over.
    template <class Links>
    bool advance_probe(Way& way, Cycle now, Links& links) {
        Way*& holder = holder_of(way.output);
        if (holder == nullptr) {
            holder = &way;
            way.state = State::reserved;
            links.send_flit(way.output, circuit::probe, way.probe, now + stages - 1);
            return true;
        }
        if (holder->state == State::reserved && older_(holder->probe, way.probe)) {
            links.send_credit(way.input, circuit::refused, now);
            return true;
        }
        if (context_.spec.flow.circuit_hold != 0) ask_for_release(*holder, now, links);
        return false;
    }

    template <class Links>
    static void ask_for_release(Way& way, Cycle now, Links& links) {
        if (way.state != State::connected) return;
        way.state = State::wanted;
        links.send_credit(way.input, circuit::wanted, now);
    }

    Way*& holder_of(unsigned output) { return holders_[shape_.driver(output)]; }

    InputBuffers signals_;
    Flights& flights_;
    std::vector<Way> ways_;      ///< By input.
    std::vector<Way*> holders_;  ///< By driver.
    std::vector<Way*> waiting_;  ///< Oldest first.
};

}  // namespace weft

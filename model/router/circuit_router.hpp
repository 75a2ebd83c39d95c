#pragma once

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
          flights_{flights},
          ways_(shape.inputs),
          holders_(shape.outputs) {}

    /// Signals wake nobody, so a router that expects one is ticked in every cycle. Those ticks end early.
    template <class Links>
    bool step(Cycle now, Links& links) {
        return only_listens() ? !listening_.empty() : UnbufferedRouter::step(now, links);
    }

private:
    enum class State { idle, waiting, reserved, connected, wanted };

    /// An input's part of a circuit.
    struct Way {
        State state = State::idle;
        unsigned input = 0;
        unsigned output = 0;
        Flit probe{};
    };

    [[nodiscard]] bool only_listens() const {
        if (inputs_.lanes() > mask_bits || inputs_.occupied(0) != 0 || !waiting_.empty()) return false;
        unsigned raised = 0;
        for (const Way* way : listening_) {
            for (unsigned wire = 0; wire < circuit::lanes; ++wire)
                raised |= outputs_.credits(way->output, wire);
        }
        return raised == 0;
    }

    bool decide(Cycle now) override;
    void receive(unsigned input, unsigned lane);

    /// These return whether the way is to leave its list.
    bool relay_answers(Way& way);
    bool advance_probe(Way& way);

    void ask_for_release(Way& way);
    void release(Way& way);

    Flights& flights_;
    std::vector<Way> ways_;        ///< By input.
    std::vector<Way*> holders_;    ///< By driver.
    std::vector<Way*> waiting_;    ///< Oldest first.
    std::vector<Way*> listening_;  ///< Those for which a signal may come back.
};

}  // namespace weft

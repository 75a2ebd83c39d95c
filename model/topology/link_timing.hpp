#pragma once

#include <algorithm>

#include <weft/core/timebase.hpp>

namespace weft {

/// When flits and credits get across a link, whose two ends and wires may each have their own clock.
///
/// The sender's output register takes a cycle. A flit then waits for the wires, which it holds for a cycle
/// per phit, and is whole at the far end `latency` cycles after its last phit set out. At each change of
/// clock it waits for the next edge, and then for the synchronizer.
class LinkTiming {
public:
    struct Spec {
        Timebase sender;
        Timebase wire;
        Timebase receiver;
        unsigned latency = 1;
        unsigned phits = 1;  ///< Per flit.
        unsigned synchronizer = 2;
    };

    struct Trip {
        Cycle enters;   ///< On the wire's clock.
        Cycle arrives;  ///< On the receiver's.
    };

    static constexpr unsigned output_register = 1;

    explicit LinkTiming(const Spec& spec) : spec_{spec} {}

    [[nodiscard]] const Spec& spec() const { return spec_; }

    /// Whether it delays everything by the same number of cycles.
    [[nodiscard]] bool is_plain() const {
        return spec_.phits == 1 && spec_.sender == spec_.wire && spec_.wire == spec_.receiver;
    }

    /// Books the trip of the next flit, which leaves the sender in its cycle `sent`.
    Trip carry(Cycle sent) {
        // A plain link is as wide as its sender needs, as when MinBD ejects two flits at once.
        if (is_plain()) return {sent + output_register, sent + output_register + spec_.latency};
        const Cycle enters = std::max(wire_free_, cross(spec_.sender, spec_.wire, sent + output_register));
        wire_free_ = enters + spec_.phits;
        const Cycle arrives =
            std::max(receiver_free_, cross(spec_.wire, spec_.receiver, wire_free_ - 1 + spec_.latency));
        receiver_free_ = arrives + 1;
        return {enters, arrives};
    }

    /// The sender's cycle in which it gets a credit that left the receiver in its cycle `sent`.
    [[nodiscard]] Cycle credit_arrival(Cycle sent) const {
        return cross(spec_.wire, spec_.sender,
                     cross(spec_.receiver, spec_.wire, sent + output_register) + spec_.latency);
    }

    /// The cycle of `to` that first sees what happens in a cycle of `from`.
    [[nodiscard]] Cycle cross(const Timebase& from, const Timebase& to, Cycle cycle) const {
        return from == to ? cycle : to.cycle_from(from.time_of(cycle)) + spec_.synchronizer;
    }

private:
    Spec spec_;
    Cycle wire_free_ = 0;
    Cycle receiver_free_ = 0;
};

}  // namespace weft

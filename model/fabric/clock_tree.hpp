#pragma once

#include <memory>
#include <vector>

#include <weft/fabric/clock_domain.hpp>

namespace weft {

/// A network's clock domains, one for each period and thread. A user's sc_clock gives its phase to the domain
/// that has its period, and drives that domain if it is free-running.
class ClockTree {
public:
    ClockTree(const NetworkSpec& spec, std::vector<const sc_core::sc_clock*> user_clocks, unsigned horizon);

    /// Makes the domain if it is new, which is possible only during elaboration.
    ClockDomain& domain(double hertz, unsigned thread = 0);

    /// The cycles that packets and results count: the network's period, from time 0.
    [[nodiscard]] const Timebase& reference() const { return reference_; }
    [[nodiscard]] const std::vector<std::unique_ptr<ClockDomain>>& domains() const { return domains_; }

    /// Throws InputError if a user's clock drives nothing.
    void require_all_used() const;

private:
    ClockDomain& add(Timebase timebase, const sc_core::sc_clock* clock, unsigned thread);

    Clocking clocking_;
    unsigned threads_;
    unsigned horizon_;
    std::vector<const sc_core::sc_clock*> unused_clocks_;
    Timebase reference_;
    std::vector<std::unique_ptr<ClockDomain>> domains_;
};

}  // namespace weft

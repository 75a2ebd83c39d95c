#pragma once

#include <weft/core/flit_watcher.hpp>

#include "testbenches/measurement/period_report.hpp"

namespace weft {

/// Measures each class of traffic, flit by flit. A packet counts if it leaves its source after the window has
/// opened, and was created before it closed.
class ClassMeter final : public FlitWatcher {
public:
    ClassMeter(std::size_t classes, NodeId nodes) : classes_(classes), nodes_{nodes} { open_window(0); }

    void open_window(Cycle now);
    void close_window(Cycle now) { end_ = now; }

    void injected(const Packet& packet, Flit flit, Cycle now) override;
    void ejected(const Packet& packet, Flit flit, Cycle now) override;

    /// Rates are up to `now`, or to the window's end.
    [[nodiscard]] ClassFigures figures(std::size_t index, Cycle now) const;

    /// The mean over the latencies of finished packets and the ages of the flits that are under way.
    [[nodiscard]] double latency_so_far(std::size_t index, Cycle now) const;

private:
    struct NodeCounts {
        std::uint64_t injected_packets = 0;
        std::uint64_t accepted_packets = 0;
        std::uint64_t injected_flits = 0;
        std::uint64_t accepted_flits = 0;
    };

    struct Class {
        ClassFigures figures;
        std::vector<NodeCounts> nodes;
        std::uint64_t flits_under_way = 0;
        Cycle their_creation = 0;  ///< The sum over those flits.
    };

    struct Trip {
        std::vector<Cycle> injected;  ///< By the number of flits behind.
        Cycle head_arrived = 0;
    };

    std::vector<Class> classes_;
    std::vector<Trip> trips_;  ///< By packet handle.
    NodeId nodes_;
    Cycle start_ = 0;
    Cycle end_ = never;
};

}  // namespace weft

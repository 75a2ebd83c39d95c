#pragma once

#include <optional>
#include <vector>

#include "testbenches/noxim/bench_spec.hpp"

namespace weft::noxim {

/// A line of a traffic table. It is live from `first` to before `end` in each period.
struct Flow {
    NodeId source = 0;
    std::optional<NodeId> destination;  ///< Nothing where a pattern gives it.
    double rate = 0;
    double repeat_rate = 0;
    Cycle first = 0;
    Cycle end = never;
    Cycle period = never;

    [[nodiscard]] bool is_live(Cycle time) const { return time % period >= first && time % period < end; }
};

struct ListedPacket {
    Cycle cycle;
    NodeId source;
    NodeId destination;
};

/// Each reads `spec.file` for a network of so many nodes, and throws InputError.
std::vector<Flow> read_traffic_table(const BenchSpec& spec, NodeId nodes);
std::vector<ListedPacket> read_hardcoded_traffic(const BenchSpec& spec, NodeId nodes);

/// The sources and destinations that the spec's file names; none without one.
std::vector<std::pair<NodeId, NodeId>> listed_pairs(const BenchSpec& spec, NodeId nodes);

}  // namespace weft::noxim

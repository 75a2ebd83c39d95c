#pragma once

#include <string>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

struct DeadlockProof {
    /// Some virtual channels of one channel.
    struct Resource {
        std::uint32_t channel;
        VcSet vcs;
        std::string name;  ///< Such as "3-4 vc 0".
    };

    /// A shortest cycle in which a packet on each may wait for the next. Empty where there is none.
    std::vector<Resource> cycle;

    [[nodiscard]] bool is_free() const { return cycle.empty(); }
};

/// Builds the channel dependency graph by calling the routing, and looks for a cycle. With escape channels
/// the graph is Duato's extended one. Throws InputError for routes that do not arrive.
DeadlockProof prove_deadlock_free(const Topology& topology, const Routing& routing, unsigned vcs);

/// Whether the network is one that no textbook has proved: it has faults, or comes from a file.
bool needs_proof(const Topology& topology, const NetworkSpec& spec);

/// Throws InputError for routes that do not arrive, and for a cycle unless `spec` allows deadlock.
void prove_before_run(const Topology& topology, const Routing& routing, const NetworkSpec& spec);

}  // namespace weft

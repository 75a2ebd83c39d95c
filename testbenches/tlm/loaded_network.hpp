#pragma once

#include <deque>

#include <weft/fabric/network.hpp>
#include <weft/tlm/interfaces.hpp>

#include "testbenches/tlm/load.hpp"

namespace weft {

/// A network with a Load and a NullTarget on every node.
struct LoadedNetwork {
    Network network;
    std::deque<Load> loads;
    std::deque<NullTarget> targets;
    std::deque<InitiatorInterface<>> entries;
    std::deque<TargetInterface<>> exits;

    LoadedNetwork(const NetworkSpec& spec, LoadSpec load) : network{"noc", spec} {
        using sc_core::sc_gen_unique_name;
        load.targets = network.topology().nodes();
        for (NodeId node = 0; node < load.targets; ++node) {
            const AddressRange range{std::uint64_t{node} << LoadSpec::target_bits,
                                     1U << LoadSpec::target_bits};
            loads.emplace_back(sc_gen_unique_name("load"), load, node);
            targets.emplace_back(sc_gen_unique_name("target"));
            entries.emplace_back(sc_gen_unique_name("entry"), network, node).socket.bind(loads.back().socket);
            exits.emplace_back(sc_gen_unique_name("exit"), network, node, range)
                .socket.bind(targets.back().socket);
        }
    }
};

}  // namespace weft

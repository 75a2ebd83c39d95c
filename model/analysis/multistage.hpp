#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <weft/topology/topology.hpp>

/// A one-way multistage network as a circuit switch, in which a channel serves one connection.
namespace weft {

/// A whole number that may be too large for any integer type.
struct Count {
    std::optional<std::uint64_t> exact = 1;  ///< Empty above 2^53, which a reader of JSON would round.
    double log10 = 0;

    Count& operator*=(std::uint64_t factor);
    static Count factorial(unsigned number);
    static Count power(unsigned base, unsigned exponent);
};

enum class BlockingClass { blocking, rearrangeable, strictly_non_blocking };

struct SwitchFigures {
    BlockingClass blocking = BlockingClass::blocking;
    Count permutations;
    Count passing;  ///< Of the permutations, those that pass without conflict.
    /// Of one switch in the first stage: its states with broadcast, and those of them that are one to one.
    Count switch_states;
    Count switch_permutations;
};

/// The topology must have stages.
SwitchFigures count_permutations(const Topology& topology);

/// Two connections that need the same output of a switch.
struct Conflict {
    NodeId first_source = 0;
    NodeId second_source = 0;
    Port output;
};

struct SwitchSettings {
    static constexpr unsigned idle = ~0U;

    std::optional<Conflict> conflict;
    /// By router and input, the output or `idle`. Empty after a conflict.
    std::vector<std::vector<unsigned>> outputs;
};

/// Connects each node to its place in `destinations`, which is a permutation of the nodes. Spare stages, as
/// in Benes and Clos networks, are set by the looping algorithm.
SwitchSettings set_switches(const Topology& topology, const std::vector<NodeId>& destinations);

}  // namespace weft

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <weft/config/flow_spec.hpp>
#include <weft/config/link_spec.hpp>

namespace weft {

enum class Timing { cycle, fast };
enum class Clocking { gated, free_running };
enum class AllocatorKind {
    input_first,
    output_first,
    islip,
    wavefront,
    pim,
    maximum_size,
    rotating_wavefront,
    lonely_output
};
enum class Arbiter { round_robin, matrix };
enum class Organization { input_queued, virtual_output_queues, output_queued, crosspoint };
enum class Arbitration { automatic, round_robin, age, priority, network_age, hops, queue_length, local_age };
enum class VcRelease { tail_sent, tail_credit };
enum class Staging { pipelined, rounds };
enum class RingChannels { dateline, by_coordinate, balanced, shared, bubble };
enum class SelectionPolicy { credits, random, neighbours, regional, better_of_two };
enum class SpeculationCheck { free_with_credit, free, credit, none };
enum class SpeculativeGrants { ranked_last, yield_to_grants, yield_to_requests };

struct AllocatorSpec {
    AllocatorKind kind = AllocatorKind::input_first;
    unsigned iterations = 1;
    Arbiter arbiter = Arbiter::round_robin;
    unsigned groups = 1;  ///< With more, each arbiter is a tree of two levels.

    bool operator==(const AllocatorSpec& other) const;
};

/// The finer choices in allocation. Any of them takes a router of its own.
struct RefinementSpec {
    bool rank_lanes = false;
    bool priority_donation = false;
    bool prefer_empty_vcs = false;
    bool interleave_vcs = false;
    bool piggyback = false;
    SpeculationCheck speculation_check = SpeculationCheck::free_with_credit;
    SpeculativeGrants speculative_grants = SpeculativeGrants::ranked_last;
    AllocatorSpec speculative_allocator;

    bool operator==(const RefinementSpec& other) const;
};

/// Delays are in cycles.
struct RouterSpec {
    unsigned route_delay = 0;
    unsigned vc_allocation_delay = 1;
    unsigned switch_allocation_delay = 1;
    unsigned traversal_delay = 1;
    unsigned credit_delay = 0;
    bool speculative = false;
    AllocatorSpec vc_allocator;
    AllocatorSpec switch_allocator;
    VcRelease vc_release = VcRelease::tail_sent;
    bool vc_needs_credit = false;
    bool hold_switch = false;
    Staging staging = Staging::pipelined;
    Organization organization = Organization::input_queued;
    unsigned queue = 0;  ///< Flits at an output or a crosspoint; 0 to follow the input buffers.
    unsigned input_speedup = 1;
    unsigned output_speedup = 1;
    double internal_speedup = 1;
    bool bypass = false;
    unsigned packet_slots = 2;  ///< In each buffer, under bubble flow control.
    RefinementSpec refinements{};
};

/// A value for the routers or nodes from `first` to `last`, or for the links between those two routers.
template <class Value>
struct PartValue {
    unsigned first = 0;
    unsigned last = 0;
    Value value{};
};

/// The parts that have their own clock, in hertz.
struct DomainSpec {
    std::vector<PartValue<double>> routers;
    std::vector<PartValue<double>> nodes;
    std::vector<PartValue<double>> links;
    unsigned synchronizer = 2;
};

/// The `network` section of a platform file. docs/reference.md describes each field.
struct NetworkSpec {
    std::string topology = "mesh:8x8";
    std::string routing;  ///< Empty for the topology's usual one.
    RingChannels ring_channels = RingChannels::dateline;
    unsigned vcs = 4;
    unsigned buffer = 8;
    unsigned flit_bytes = 16;
    double clock_hertz = 1e9;
    Timing timing = Timing::cycle;
    Clocking clocking = Clocking::gated;
    DomainSpec domains;
    unsigned link_width_bytes = 0;  ///< 0 for a whole flit.
    std::vector<PartValue<unsigned>> link_widths;
    unsigned link_latency = 1;
    unsigned terminal_latency = 1;
    unsigned global_latency = 0;  ///< 0 for that of any other link.
    double tile_pitch = 1;        ///< In millimetres.
    double wire_reach = 0;        ///< In millimetres per cycle; 0 where lengths do not set latencies.
    Arbitration arbitration = Arbitration::automatic;
    unsigned priority_step = 10'000;  ///< In cycles.
    RouterSpec router;
    std::uint64_t seed = 1;
    SelectionPolicy selection = SelectionPolicy::credits;
    std::vector<std::string> failed_links{};    ///< Such as "3-4", or "3-4@1000" from that cycle on.
    std::vector<std::string> failed_routers{};  ///< Such as "5" or "5@1000".
    std::optional<std::uint64_t> recovery{};    ///< In cycles.
    bool allow_deadlock = false;
    /// The only sources and destinations that a routing table must connect; empty for all.
    std::vector<std::pair<unsigned, unsigned>> pairs{};
    bool share_middle_vc = false;
    std::vector<unsigned> first_vcs{};  ///< By virtual network; empty where they follow each other.
    std::vector<PartValue<unsigned>> link_latencies{};
    FlowSpec flow{};
    LinkSpec links{};
    std::vector<unsigned> vc_counts{};  ///< By virtual network; empty where each has `vcs`.
    std::vector<PartValue<unsigned>> terminal_latencies{};
    unsigned threads = 1;

    [[nodiscard]] bool has_faults() const { return !failed_links.empty() || !failed_routers.empty(); }
};

/// Reads a `network` section, such as "{topology: 'mesh:4x4', clock: 1 GHz}". Throws InputError.
NetworkSpec parse_network(const std::string& yaml);

}  // namespace weft

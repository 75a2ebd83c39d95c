#include <weft/fast/scope.hpp>

#include <fmt/format.h>

#include <array>
#include <string_view>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/fast/leg_timing.hpp>

namespace weft {
namespace {

/// Any other setting must keep its default, so a new one is refused until someone has thought about it.
constexpr auto honoured = std::to_array<std::string_view>({
    "network.topology",
    "network.routing",
    "network.timing",
    "network.vcs",
    "network.buffer",
    "network.flit",
    "network.clock",
    "network.domains.routers",
    "network.domains.nodes",
    "network.domains.links",
    "network.domains.synchronizer",
    "network.link_width",
    "network.link_widths",
    "network.link_latency",
    "network.link_latencies",
    "network.terminal_latency",
    "network.terminal_latencies",
    "network.global_latency",
    "network.tile_pitch",
    "network.wire_reach",
    "network.seed",
    "network.fail_link",
    "network.router.route_delay",
    "network.router.vc_allocation_delay",
    "network.router.switch_allocation_delay",
    "network.router.traversal_delay",
    "network.router.credit_delay",
    "network.router.speculative",
});

void refuse_other_settings(NetworkSpec& spec) {
    for (const auto& [key, value] : changed_settings(spec)) {
        if (std::ranges::find(honoured, key) != honoured.end()) continue;
        throw InputError{fmt::format(
            "{}: fast timing cannot honour \"{}\"; leave it out, or use timing: cycle", key, value)};
    }
}

unsigned longest_credit_loop(const NetworkSpec& spec, const Topology& topology) {
    const LegTimer timer{spec, topology};
    unsigned loop = 0;
    for (const Channel& channel : topology.channels) {
        loop = std::max(loop, timer.channel(channel).credit_loop);
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        loop = std::max({loop, timer.injection(node).credit_loop, timer.ejection(node).credit_loop});
    }
    return loop;
}

}  // namespace

void require_fast_scope(NetworkSpec spec, const Topology& topology, const Routing& routing) {
    refuse_other_settings(spec);
    if (!routing.is_oblivious()) {
        throw InputError{
            fmt::format("network.routing: fast timing cannot honour \"{}\", which adapts to the state of "
                        "buffers; use an oblivious routing, or timing: cycle",
                        spec.routing)};
    }
    if (!routing.changes().empty()) {
        throw InputError{
            "network.fail_link: fast timing honours only faults that are there from the start; leave out "
            "@CYCLE, or use timing: cycle"};
    }
    if (const unsigned loop = longest_credit_loop(spec, topology); spec.buffer < loop) {
        throw InputError{
            fmt::format("network.buffer: fast timing cannot honour {} flits, as {} can leave before a credit "
                        "returns; use {} flits or more, or timing: cycle",
                        spec.buffer, loop, loop)};
    }
}

}  // namespace weft

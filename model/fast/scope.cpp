#include <weft/fast/scope.hpp>

#include <fmt/format.h>

#include <array>
#include <string_view>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/router/stage_timing.hpp>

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
    "network.link_latency",
    "network.terminal_latency",
    "network.global_latency",
    "network.tile_pitch",
    "network.wire_reach",
    "network.seed",
    "network.router.route_delay",
    "network.router.vc_allocation_delay",
    "network.router.switch_allocation_delay",
    "network.router.traversal_delay",
    "network.router.credit_delay",
    "network.router.speculative",
});

void refuse_other_settings(NetworkSpec& spec) {
    NetworkSpec defaults;
    const Settings given = network_settings(spec);
    const Settings usual = network_settings(defaults);
    for (std::size_t i = 0; i < given.all().size(); ++i) {
        const Setting& setting = given.all()[i];
        if (std::ranges::find(honoured, setting.key) != honoured.end()) continue;
        if (setting.field.show() == usual.all()[i].field.show()) continue;
        throw InputError{
            fmt::format("{}: fast timing cannot honour \"{}\"; leave it out, or use timing: cycle",
                        setting.key, setting.field.show())};
    }
}

/// Cycles from spending a credit on a head until it is back, on the slowest link.
unsigned credit_loop(const RouterSpec& router, const Topology& topology) {
    const unsigned head = StageTiming::head_delay(router);
    const unsigned grant = router.switch_allocation_delay;
    unsigned loop = 0;
    for (const Channel& channel : topology.channels) {
        loop = std::max(loop, head + grant + router.credit_delay + 2 * channel.latency);
    }
    for (const Terminal& terminal : topology.terminals) {
        const unsigned injection = 1 + head - router.traversal_delay;
        const unsigned ejection = 1 + grant + router.traversal_delay + router.credit_delay;
        loop = std::max(loop, std::max(injection, ejection) + 2 * terminal.latency);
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
    if (const unsigned loop = credit_loop(spec.router, topology); spec.buffer < loop) {
        throw InputError{
            fmt::format("network.buffer: fast timing cannot honour {} flits, as a credit takes {} cycles to "
                        "return; use {} flits or more, or timing: cycle",
                        spec.buffer, loop, loop)};
    }
}

}  // namespace weft

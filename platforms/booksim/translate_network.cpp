#include "platforms/booksim/translate_network.hpp"

#include <fmt/format.h>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/router/buffered_scope.hpp>

#include "platforms/booksim/translate_allocation.hpp"
#include "platforms/booksim/translate_classes.hpp"
#include "platforms/booksim/translate_topology.hpp"

namespace weft::booksim {
namespace {

constexpr std::pair<const char*, const char*> same_meaning[] = {
    {"num_vcs", "network.vcs"},
    {"routing_delay", "network.router.route_delay"},
    {"vc_alloc_delay", "network.router.vc_allocation_delay"},
    {"sw_alloc_delay", "network.router.switch_allocation_delay"},
    {"credit_delay", "network.router.credit_delay"},
    {"hold_switch_for_packet", "network.router.hold_switch"},
    {"vc_busy_when_full", "network.router.vc_needs_credit"},
    {"input_speedup", "network.router.input_speedup"},
    {"output_speedup", "network.router.output_speedup"},
    {"internal_speedup", "network.router.internal_speedup"},
    {"speculative", "network.router.speculative"},
};

/// Setting a field through its declaration holds it to Weft's limits.
const Field& field_of(const Settings& settings, const std::string& key) {
    return std::ranges::find(settings.all(), key, &Setting::key)->field;
}

void translate_buffers(Config& config, NetworkSpec& network, const Settings& settings) {
    bool per_port = false;
    config.read("buf_size", [&](const std::string& text) {
        per_port = !text.starts_with('-');
        if (!per_port) return;
        const std::uint64_t vcs = network.vcs;
        network.buffer = static_cast<unsigned>(parse_integer(text, vcs, vcs * limits::buffer_flits) / vcs);
    });
    if (!per_port) config.read("vc_buf_size", field_of(settings, "network.buffer").assign);
    const std::string policy =
        config.choice("buffer_policy", {"private", "shared", "limited", "dynamic", "shifting"});
    if (policy == "private") return;
    for (const char* key : {"private_bufs", "private_buf_start_vc", "private_buf_end_vc"})
        config.require_default(key);
    LinkSpec& links = network.links;
    const auto own = static_cast<unsigned>(config.integer("private_buf_size", 1, network.buffer));
    links.shared_buffer = network.buffer - own;
    if (links.shared_buffer == 0) return;
    if (policy == "dynamic") links.sharing = Sharing::even;
    if (policy == "shifting") links.sharing = Sharing::halving;
    if (policy == "limited" && config.real("max_held_slots", -1e9, 1e9) >= 0)
        links.most_held = static_cast<unsigned>(config.integer("max_held_slots", own, limits::buffer_flits));
}

void translate_pipeline(Config& config, RouterSpec& router) {
    router.vc_release = config.flag("wait_for_tail_credit") ? VcRelease::tail_credit : VcRelease::tail_sent;
    router.staging = Staging::rounds;
    router.traversal_delay =
        static_cast<unsigned>(config.integer("st_prepare_delay", 0, limits::stage_cycles) +
                              config.integer("st_final_delay", 0, limits::stage_cycles));
    if (router.traversal_delay < 1 || router.traversal_delay > limits::stage_cycles) {
        config.refuse(
            "st_final_delay",
            fmt::format("with st_prepare_delay it must add up to between 1 and {}", limits::stage_cycles));
    }
    if (config.real("output_buffer_size", -1e9, 1e9) < 0) return;
    const auto queue = static_cast<unsigned>(config.integer("output_buffer_size", 1, limits::buffer_flits));
    // Otherwise each flit leaves in the cycle in which it has crossed.
    if (has_speedup(router) || router.traversal_delay > 1) router.queue = queue;
}

}  // namespace

NetworkSpec translate_network(Config& config, const ClassesSpec& classes) {
    NetworkSpec network;
    const Settings settings = network_settings(network);
    for (const auto& [key, setting] : same_meaning) config.read(key, field_of(settings, setting).assign);
    translate_buffers(config, network, settings);
    translate_vc_ranges(config, classes, network);
    translate_subnets(config, classes, network.flow);
    translate_topology(config, network);
    // An input has no use for more switch ports than it has virtual channels.
    if (network.first_vcs.empty())
        network.router.input_speedup = std::min(network.router.input_speedup, network.vcs);
    translate_pipeline(config, network.router);
    translate_allocation(config, classes, network);
    network.seed = config.seed("seed");
    return network;
}

}  // namespace weft::booksim

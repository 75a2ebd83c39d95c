#include "platforms/booksim/translate_network.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft::booksim {
namespace {

constexpr std::pair<const char*, const char*> same_meaning[] = {
    {"num_vcs", "network.vcs"},
    {"routing_delay", "network.router.route_delay"},
    {"vc_alloc_delay", "network.router.vc_allocation_delay"},
    {"sw_alloc_delay", "network.router.switch_allocation_delay"},
    {"credit_delay", "network.router.credit_delay"},
    {"speculative", "network.router.speculative"},
};

/// Setting a field through its declaration holds it to Weft's limits.
const Field& field_of(const Settings& settings, const std::string& key) {
    return std::ranges::find(settings.all(), key, &Setting::key)->field;
}

void translate_torus(Config& config, NetworkSpec& network) {
    const bool balanced =
        config.choice("routing_function", {"dim_order", "dor", "dim_order_bal"}) == "dim_order_bal";
    network.ring_channels = balanced ? RingChannels::balanced : RingChannels::by_coordinate;
    network.link_latency = config.flag("use_noc_latency") ? 2 : 1;
    if (network.vcs < 2) config.refuse("num_vcs", "a torus needs 2 or more to avoid deadlock");
    if (network.vcs % 2 != 0) {
        config.refuse("num_vcs",
                      "a torus needs an even number, as BookSim's two halves would share a channel");
    }
}

void translate_topology(Config& config, NetworkSpec& network) {
    const std::string kind = config.choice("topology", {"mesh", "torus"});
    if (config.refused("topology")) return;
    const std::vector sizes(config.integer("n", 1, std::bit_width(limits::nodes - 1)),
                            config.integer("k", 1, limits::nodes));
    network.topology = fmt::format("{}:{}", kind, fmt::join(sizes, "x"));
    network.routing = "dor";
    config.read("routing_function", [](const std::string& text) {
        if (text == "none") throw InputError{"it must be set, as in routing_function = dim_order;"};
    });
    if (kind == "torus") {
        translate_torus(config, network);
    } else {
        config.choice("routing_function", {"dor", "dim_order"});
    }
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
}

void translate_allocator(Config& config, const std::string& key, AllocatorKind& kind,
                         const Field& iterations) {
    config.read(key, [&](const std::string& text) {
        const Call call = call_of(text);
        supported_name(call.name, {"islip", "separable_input_first", "separable_output_first"});
        limit_parameters(call, 1);
        if (call.name == "islip") {
            kind = AllocatorKind::islip;
            for (const std::string& passes : call.parameters) iterations.assign(passes);
        } else {
            kind = call.name == "separable_input_first" ? AllocatorKind::input_first
                                                        : AllocatorKind::output_first;
            for (const std::string& arbiter : call.parameters) {
                at_place("arbiter " + arbiter, [&] { supported_name(arbiter, {"round_robin"}); });
            }
        }
    });
}

void translate_router(Config& config, RouterSpec& router, const Settings& settings) {
    router.staging = Staging::rounds;
    router.vc_release = config.flag("wait_for_tail_credit") ? VcRelease::tail_credit : VcRelease::tail_sent;
    translate_allocator(config, "vc_allocator", router.vc_allocator.kind,
                        field_of(settings, "network.router.vc_allocator_iterations"));
    translate_allocator(config, "sw_allocator", router.switch_allocator.kind,
                        field_of(settings, "network.router.switch_allocator_iterations"));

    router.traversal_delay =
        static_cast<unsigned>(config.integer("st_prepare_delay", 0, limits::stage_cycles) +
                              config.integer("st_final_delay", 0, limits::stage_cycles));
    if (router.traversal_delay < 1 || router.traversal_delay > limits::stage_cycles) {
        config.refuse(
            "st_final_delay",
            fmt::format("with st_prepare_delay it must add up to between 1 and {}", limits::stage_cycles));
    }

    // With one class, every packet has the same class priority.
    config.choice("priority", {"none", "class"});
    if (!router.speculative) return;
    for (const char* key : {"spec_check_elig", "spec_check_cred", "spec_sw_allocator"})
        config.require_default(key);
}

}  // namespace

NetworkSpec translate_network(Config& config) {
    NetworkSpec network;
    const Settings settings = network_settings(network);
    for (const auto& [key, setting] : same_meaning) config.read(key, field_of(settings, setting).assign);
    translate_topology(config, network);
    translate_buffers(config, network, settings);
    translate_router(config, network.router, settings);
    network.seed = config.seed("seed");
    return network;
}

}  // namespace weft::booksim

#include "platforms/booksim/translate_network.hpp"

#include <fmt/format.h>

#include <map>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/router/buffered_scope.hpp>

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

template <class Value>
std::vector<std::string> names_of(const std::map<std::string, Value>& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& each : table) names.push_back(each.first);
    return names;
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
    if (config.choice("buffer_policy", {"private", "shared"}) == "private") return;
    for (const char* key : {"private_bufs", "private_buf_start_vc", "private_buf_end_vc"})
        config.require_default(key);
    network.links.shared_buffer =
        network.buffer - static_cast<unsigned>(config.integer("private_buf_size", 1, network.buffer));
}

void translate_allocator(Config& config, const std::string& key, AllocatorSpec& allocator,
                         const Field& iterations) {
    using enum AllocatorKind;
    const std::map<std::string, AllocatorKind> kinds{{"islip", islip},
                                                     {"max_size", maximum_size},
                                                     {"pim", pim},
                                                     {"select", islip},
                                                     {"separable_input_first", input_first},
                                                     {"separable_output_first", output_first},
                                                     {"wavefront", wavefront}};
    config.read(key, [&](const std::string& text) {
        const Call call = call_of(text);
        allocator.kind = kinds.at(supported_name(call.name, names_of(kinds)));
        limit_parameters(call, allocator.kind == maximum_size || allocator.kind == wavefront ? 0 : 1);
        if (call.parameters.empty()) return;
        const std::string& parameter = call.parameters.front();
        if (allocator.kind == islip || allocator.kind == pim) return iterations.assign(parameter);
        const std::string arbiter = at_place("arbiter " + parameter, [&] {
            return supported_name(parameter, {"round_robin", "matrix"});
        });
        allocator.arbiter = arbiter == "matrix" ? Arbiter::matrix : Arbiter::round_robin;
    });
}

void translate_router(Config& config, RouterSpec& router, const Settings& settings) {
    router.vc_release = config.flag("wait_for_tail_credit") ? VcRelease::tail_credit : VcRelease::tail_sent;
    translate_allocator(config, "vc_allocator", router.vc_allocator,
                        field_of(settings, "network.router.vc_allocator_iterations"));
    translate_allocator(config, "sw_allocator", router.switch_allocator,
                        field_of(settings, "network.router.switch_allocator_iterations"));

    router.traversal_delay =
        static_cast<unsigned>(config.integer("st_prepare_delay", 0, limits::stage_cycles) +
                              config.integer("st_final_delay", 0, limits::stage_cycles));
    if (router.traversal_delay < 1 || router.traversal_delay > limits::stage_cycles) {
        config.refuse(
            "st_final_delay",
            fmt::format("with st_prepare_delay it must add up to between 1 and {}", limits::stage_cycles));
    }

    if (!has_speedup(router)) {
        router.staging = Staging::rounds;
    } else if (std::max(router.route_delay, router.traversal_delay) > 1) {
        config.note("with a speed-up, stages of several cycles are pipelined and count the router's steps");
    }
    if (!router.speculative) return;
    for (const char* key : {"spec_check_elig", "spec_check_cred", "spec_sw_allocator"})
        config.require_default(key);
}

/// Returns whether the allocator that `key` names heeds priorities.
bool heed_priority(Config& config, const std::string& key, AllocatorSpec& allocator) {
    config.read(key, [&](const std::string& text) {
        // Outputs choose first in iSLIP too.
        if (call_of(text).name == "select") allocator.kind = AllocatorKind::output_first;
    });
    return allocator.kind == AllocatorKind::input_first || allocator.kind == AllocatorKind::output_first ||
           allocator.kind == AllocatorKind::wavefront;
}

void translate_priority(Config& config, const ClassesSpec& classes, NetworkSpec& network) {
    const std::map<std::string, Arbitration> policies{
        {"none", Arbitration::automatic}, {"class", Arbitration::priority},
        {"age", Arbitration::age},        {"network_age", Arbitration::network_age},
        {"hop_count", Arbitration::hops}, {"queue_length", Arbitration::queue_length}};
    const std::string name = config.choice("priority", names_of(policies));
    const bool classes_differ =
        std::ranges::any_of(classes.roles, [](const ClassRole& role) { return role.priority != 0; });
    if (config.refused("priority") || name == "none" || (name == "class" && !classes_differ)) return;
    config.require_default("vc_priority_donation");
    const bool for_vcs = heed_priority(config, "vc_allocator", network.router.vc_allocator);
    const bool for_switch = heed_priority(config, "sw_allocator", network.router.switch_allocator);
    if (for_vcs != for_switch)
        config.refuse("priority", "only one of the two allocators would heed it; use select for the other");
    if (for_vcs) network.arbitration = policies.at(name);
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
    translate_router(config, network.router, settings);
    // An input has no use for more switch ports than it has virtual channels.
    if (network.first_vcs.empty())
        network.router.input_speedup = std::min(network.router.input_speedup, network.vcs);
    translate_priority(config, classes, network);
    network.seed = config.seed("seed");
    return network;
}

}  // namespace weft::booksim

#include "platforms/booksim/translate_allocation.hpp"

#include <map>

#include <weft/allocation/allocator_kinds.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft::booksim {
namespace {

constexpr unsigned most_passes = 64;
constexpr unsigned most_groups = 64;

template <class Value>
Value value_named(const std::string& name, const std::map<std::string, Value>& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& each : table) names.push_back(each.first);
    return table.at(supported_name(name, names));
}

/// Reads "matrix", "round_robin", or either in "tree(4,matrix)".
void translate_arbiter(const std::string& text, AllocatorSpec& allocator) {
    std::string name = text;
    if (call_of(text).name == "tree") {
        const std::size_t open = text.find('(');
        const auto parts = open == std::string::npos
                               ? std::vector<std::string>{}
                               : split(text.substr(open + 1, text.size() - open - 2), ",");
        if (parts.size() != 2) throw InputError{"give its groups and their arbiter, as in tree(2,matrix)"};
        allocator.groups = static_cast<unsigned>(parse_integer(parts[0], 1, most_groups));
        name = parts[1];
    }
    allocator.arbiter =
        value_named<Arbiter>(name, {{"round_robin", Arbiter::round_robin}, {"matrix", Arbiter::matrix}});
}

AllocatorSpec translate_allocator(Config& config, const std::string& key) {
    using enum AllocatorKind;
    AllocatorSpec allocator;
    config.read(key, [&](const std::string& text) {
        const Call call = call_of(text);
        // select is iSLIP with priorities, and in iSLIP too the outputs choose first.
        allocator.kind = value_named<AllocatorKind>(call.name, {{"islip", islip},
                                                                {"loa", lonely_output},
                                                                {"max_size", maximum_size},
                                                                {"pim", pim},
                                                                {"rr_wavefront", rotating_wavefront},
                                                                {"select", output_first},
                                                                {"separable_input_first", input_first},
                                                                {"separable_output_first", output_first},
                                                                {"wavefront", wavefront}});
        limit_parameters(call, takes_passes(allocator.kind) ? 1 : 0);
        if (call.parameters.empty()) return;
        const std::string& parameter = call.parameters.front();
        if (call.name.starts_with("separable")) {
            at_place("arbiter " + parameter, [&] { translate_arbiter(parameter, allocator); });
        } else {
            allocator.iterations = static_cast<unsigned>(parse_integer(parameter, 1, most_passes));
        }
    });
    return allocator;
}

void translate_vc_allocation(Config& config, RouterSpec& router) {
    RefinementSpec& refinements = router.refinements;
    if (config.is("vc_allocator", "piggyback")) {
        if (!router.speculative) config.refuse("vc_allocator", "it needs speculative = 1");
        refinements.piggyback = true;
        return;
    }
    router.vc_allocator = translate_allocator(config, "vc_allocator");
    refinements.interleave_vcs = config.flag("vc_shuffle_requests");
    refinements.prefer_empty_vcs =
        config.flag("vc_prioritize_empty") && heeds_ranks(router.vc_allocator.kind);
}

void translate_speculation(Config& config, RefinementSpec& refinements) {
    using enum SpeculationCheck;
    const bool checks_credit = config.flag("spec_check_cred");
    if (config.flag("spec_check_elig")) {
        refinements.speculation_check = checks_credit ? free_with_credit : free;
    } else {
        refinements.speculation_check = checks_credit ? credit : none;
        if (checks_credit)
            config.note("with spec_check_cred alone, heads speculate here, and never in BookSim");
    }
    if (config.is_default("spec_sw_allocator")) return;
    refinements.speculative_allocator = translate_allocator(config, "spec_sw_allocator");
    refinements.speculative_grants = config.flag("spec_mask_by_reqs") ? SpeculativeGrants::yield_to_requests
                                                                      : SpeculativeGrants::yield_to_grants;
}

void translate_priority(Config& config, const ClassesSpec& classes, NetworkSpec& network) {
    using enum Arbitration;
    config.read("priority", [&](const std::string& text) {
        network.arbitration = value_named<Arbitration>(text, {{"none", automatic},
                                                              {"class", priority},
                                                              {"sequence", priority},
                                                              {"age", age},
                                                              {"network_age", network_age},
                                                              {"local_age", local_age},
                                                              {"hop_count", hops},
                                                              {"queue_length", queue_length}});
    });
    const auto is_ranked = [](const ClassRole& role) { return role.priority != 0 || role.by_sequence; };
    if (network.arbitration == priority && std::ranges::none_of(classes.roles, is_ranked))
        network.arbitration = automatic;
    if (network.arbitration == automatic) return;
    RouterSpec& router = network.router;
    router.refinements.priority_donation =
        config.flag("vc_priority_donation") && network.arbitration != queue_length;
    router.refinements.rank_lanes = !heeds_ranks(router.vc_allocator.kind) ||
                                    !heeds_ranks(router.switch_allocator.kind) ||
                                    !heeds_ranks(router.refinements.speculative_allocator.kind);
}

}  // namespace

void translate_allocation(Config& config, const ClassesSpec& classes, NetworkSpec& network) {
    RouterSpec& router = network.router;
    translate_vc_allocation(config, router);
    router.switch_allocator = translate_allocator(config, "sw_allocator");
    if (router.speculative) translate_speculation(config, router.refinements);
    translate_priority(config, classes, network);
}

}  // namespace weft::booksim

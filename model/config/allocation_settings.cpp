#include <weft/config/allocation_settings.hpp>

#include <fmt/format.h>

namespace weft {
namespace {

Settings allocator_settings(AllocatorSpec& spec, std::string_view stem, std::string_view subject) {
    constexpr unsigned most_iterations = 64;
    constexpr unsigned most_groups = 64;
    const auto key = [&](std::string_view end) { return fmt::format("network.router.{}_{}", stem, end); };
    return {
        {key("allocator"), "",
         field::choice(spec.kind, {{"input-first", AllocatorKind::input_first},
                                   {"output-first", AllocatorKind::output_first},
                                   {"islip", AllocatorKind::islip},
                                   {"wavefront", AllocatorKind::wavefront},
                                   {"rotating-wavefront", AllocatorKind::rotating_wavefront},
                                   {"pim", AllocatorKind::pim},
                                   {"maximum-size", AllocatorKind::maximum_size},
                                   {"lonely-output", AllocatorKind::lonely_output}}),
         fmt::format("The {} allocator. The first two are separable.", subject)},
        {key("allocator_iterations"), "", field::integer(spec.iterations, 1, most_iterations),
         fmt::format("Matching passes per {} allocation.", subject)},
        {key("arbiter"), "",
         field::choice(spec.arbiter, {{"round-robin", Arbiter::round_robin}, {"matrix", Arbiter::matrix}}),
         fmt::format("The arbiters of a separable {} allocator. matrix grants the least recently served.",
                     subject)},
        {key("arbiter_groups"), "", field::integer(spec.groups, 1, most_groups),
         "With more than 1, each of those arbiters is a tree: one for each group of askers, and one above."},
    };
}

Settings refinement_settings(RefinementSpec& spec) {
    return {
        {"network.router.rank_lanes", "", field::flag(spec.rank_lanes),
         "Lets network.arbitration go with any allocator. It then at least chooses among an input's virtual "
         "channels that want one output."},
        {"network.router.priority_donation", "", field::flag(spec.priority_donation),
         "Whether a virtual channel has the priority of its best flit, and not of its first."},
        {"network.router.prefer_empty_vcs", "", field::flag(spec.prefer_empty_vcs),
         "Whether a head prefers a virtual channel whose buffer is empty."},
        {"network.router.interleave_vcs", "", field::flag(spec.interleave_vcs),
         "Whether heads take turns for a virtual channel port by port, and not channel by channel of one "
         "port."},
        {"network.router.piggyback", "", field::flag(spec.piggyback),
         "Whether a speculative head gets its virtual channel by winning the switch."},
        {"network.router.speculation_check", "",
         field::choice(spec.speculation_check, {{"free-with-credit", SpeculationCheck::free_with_credit},
                                                {"free", SpeculationCheck::free},
                                                {"credit", SpeculationCheck::credit},
                                                {"none", SpeculationCheck::none}}),
         "What one of its virtual channels must be or have for a head to speculate."},
        {"network.router.speculative_grants", "",
         field::choice(spec.speculative_grants,
                       {{"ranked-last", SpeculativeGrants::ranked_last},
                        {"yield-to-grants", SpeculativeGrants::yield_to_grants},
                        {"yield-to-requests", SpeculativeGrants::yield_to_requests}}),
         "Whether speculative requests come last in the switch allocator, or have a second one, whose grants "
         "yield to the first's grants or also to its requests."},
    };
}

}  // namespace

Settings allocation_settings(RouterSpec& router) {
    Settings settings = allocator_settings(router.vc_allocator, "vc", "virtual-channel");
    settings += allocator_settings(router.switch_allocator, "switch", "switch");
    settings += refinement_settings(router.refinements);
    settings +=
        allocator_settings(router.refinements.speculative_allocator, "speculative", "speculative switch");
    return settings;
}

}  // namespace weft

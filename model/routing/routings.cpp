#include <weft/routing/routings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/routing/bubble_rings.hpp>
#include <weft/routing/by_network.hpp>
#include <weft/routing/dimension_order.hpp>
#include <weft/routing/escape.hpp>
#include <weft/routing/fallback.hpp>
#include <weft/routing/minimal.hpp>
#include <weft/routing/non_interfering.hpp>
#include <weft/routing/planar.hpp>
#include <weft/routing/randomized.hpp>
#include <weft/routing/route_files.hpp>
#include <weft/routing/turn_models.hpp>
#include <weft/routing/up_down.hpp>

namespace weft {
namespace {

/// "table" of "table:FILE".
std::string stem(const std::string& name) {
    return lower_case(split(name, ":").front());
}

RoutingKind find_routing(const Topology& topology, const std::string& name) {
    std::vector<RoutingKind> kinds = topology.routings;
    for (const RoutingKind& kind : routing_kinds()) {
        if (std::ranges::count(kinds, kind.name, &RoutingKind::name) == 0) kinds.push_back(kind);
    }
    const auto takes_argument = [&](const RoutingKind& kind) {
        return kind.name.starts_with(stem(name) + ":");
    };
    const auto found = std::ranges::find_if(kinds, takes_argument);
    return found != kinds.end() ? *found : find_named(kinds, name, "routing");
}

std::unique_ptr<Routing> make_with_faults(const RoutingKind& kind, const Topology& topology,
                                          const NetworkSpec& spec) {
    if (uses_bubbles(spec, topology)) {
        NetworkSpec undivided = spec;
        undivided.ring_channels = RingChannels::shared;
        return kind.make(topology, undivided);
    }
    if (!spec.has_faults() && !spec.recovery) return kind.make(topology, spec);
    const auto is_timed = [](const std::string& fault) { return fault.find('@') != std::string::npos; };
    if (kind.name == "up-down" && !spec.recovery && std::ranges::none_of(spec.failed_links, is_timed) &&
        std::ranges::none_of(spec.failed_routers, is_timed)) {
        return std::make_unique<UpDownRouting>(topology, Lifetimes{topology, spec}, spec.vcs);
    }
    return FallbackRouting::make(topology, spec, [&](unsigned vcs) {
        NetworkSpec narrowed = spec;
        narrowed.vcs = vcs;
        return kind.make(topology, narrowed);
    });
}

/// Rings that are too short of channels for a dateline share them instead, where deadlock is allowed.
std::unique_ptr<Routing> make_for_channels(const RoutingKind& kind, const Topology& topology,
                                           NetworkSpec spec) {
    const bool has_rings = topology.grid.wraps || topology.kind.ends_with("ring");
    if (!has_rings && spec.ring_channels != NetworkSpec{}.ring_channels) {
        throw InputError{"network.ring_channels has no effect on " + topology.name +
                         ", which has no rings; leave it out"};
    }
    std::unique_ptr<Routing> routing = make_with_faults(kind, topology, spec);
    if (spec.vcs >= routing->traits().classes || !has_rings || !spec.allow_deadlock) return routing;
    spec.ring_channels = RingChannels::shared;
    std::unique_ptr<Routing> shared = make_with_faults(kind, topology, spec);
    return std::move(spec.vcs >= shared->traits().classes ? shared : routing);
}

}  // namespace

const std::vector<RoutingKind>& routing_kinds() {
    static const std::vector<RoutingKind> kinds{
        {"dor", "Dimension order: one dimension after another, the shorter way round a ring.",
         make_dimension_order},
        {"xy", "Another name for dor.", make_dimension_order},
        {"yx", "Dimension order, from the last dimension to the first.", make_reverse_order},
        {"o1turn", "Grids: xy or yx, at random.", make_o1turn},
        {"romm", "Grids: by way of a random router in the minimal quadrant.", make_romm},
        {"valiant", "By way of a random node.", make_valiant},
        {"ugal", "As valiant, but only where the first router finds the direct way slower.", make_ugal},
        {"west-first", "Meshes: west first, then adaptive.", make_west_first},
        {"north-last", "Meshes: adaptive, but north last.", make_north_last},
        {"negative-first", "Meshes: adaptive, down the dimensions first and then up.", make_negative_first},
        {"odd-even", "Meshes: adaptive, with turns that depend on the column.", make_odd_even},
        {"south-west-first", "Meshes: negative-first, where south counts as negative.",
         make_south_west_first},
        {"dyad", "Meshes: odd-even, by one fixed route until there is congestion.", make_dyad},
        {"adaptive", "Any shortest path, with the usual routing on escape channels.", make_adaptive},
        {"nonminimal:N", "As adaptive, with up to N hops that lead no nearer; 2 without the number.",
         make_nonminimal},
        {"minimal", "Any shortest path on any virtual channel. It may deadlock.", make_minimal},
        {"hop-classes", "A random shortest path, with a class of virtual channels for each hop.",
         make_hop_classes},
        {"up-down", "Any graph: towards a root, then away from it.", make_up_down},
        {"adaptive-o1turn", "Grids: xy or yx, whichever has the shorter first queue.", make_adaptive_o1turn},
        {"planar-adaptive", "Meshes: adaptive in two dimensions at a time.", make_planar_adaptive},
        {"dor-ni", "Grids: dor, with virtual channels for each destination.", make_dor_by_destination},
        {"dor-pni", "Grids: dor, with virtual channels for each place at which a packet turns.",
         make_dor_by_coordinate},
        {"romm-ni", "Grids: romm, with virtual channels for each destination.", make_romm_by_destination},
        {"valiant-ni", "As valiant, with virtual channels for each destination.",
         make_valiant_by_destination},
        {"table:FILE", "The next routers for each router and destination, from a file.", make_table_routing},
        {"source:FILE", "Whole routes for each pair of nodes, from a file.", make_source_routing},
    };
    return kinds;
}

std::unique_ptr<Routing> make_routing(const Topology& topology, const NetworkSpec& spec) {
    if (!spec.vc_counts.empty())
        return make_by_network(spec, [&](const NetworkSpec& own) { return make_routing(topology, own); });
    const std::string name = routing_name(topology, spec);
    std::unique_ptr<Routing> routing = make_for_channels(find_routing(topology, name), topology, spec);
    const RoutingTraits& traits = routing->traits();
    if (spec.vcs < traits.classes) {
        if (!is_buffered(spec.flow.control)) refuse_ignored(spec, {"network.vcs"});
        const char* const reserve = spec.has_faults() ? " and faults" : spec.recovery ? " and recovery" : "";
        throw InputError{
            fmt::format("{} with {} routing{} needs {} virtual channels to avoid deadlock, and --vcs is {}",
                        topology.name, name, reserve, traits.classes, spec.vcs)};
    }
    constexpr unsigned most_state_bits = 63;  // the last is Packet::diverted
    if (traits.state_bits > most_state_bits) {
        throw InputError{
            fmt::format("{} with {} routing needs {} bits of state in a packet, and the limit is {}; use {}",
                        topology.name, name, traits.state_bits, most_state_bits, topology.usual_routing)};
    }
    const bool selects =
        !routing->is_oblivious() && !stem(name).ends_with("ugal") && !stem(name).ends_with("o1turn");
    if (!selects && spec.selection != NetworkSpec{}.selection) {
        throw InputError{fmt::format(
            "network.selection has no effect with {} routing; leave it out, or use one such as adaptive",
            name)};
    }
    if (spec.selection == SelectionPolicy::better_of_two &&
        (traits.choice == Choice::escaping || spec.recovery || spec.has_faults() ||
         spec.flow.control == FlowControl::handshake)) {
        throw InputError{
            "network.selection: better-of-two chooses only once, which rules out escape channels, "
            "recovery, faults and handshake flow control; use credits"};
    }
    return routing;
}

std::unique_ptr<Routing> make_usual_routing(const Topology& topology, NetworkSpec spec, unsigned vcs) {
    spec.vcs = std::max(vcs, 1U);
    return find_routing(topology, topology.usual_routing).make(topology, spec);
}

std::string routing_name(const Topology& topology, const NetworkSpec& spec) {
    return spec.routing.empty() ? topology.usual_routing : spec.routing;
}

std::optional<std::string> routing_argument(const NetworkSpec& spec) {
    const std::size_t colon = spec.routing.find(':');
    if (colon == std::string::npos) return std::nullopt;
    return trimmed(spec.routing.substr(colon + 1));
}

std::optional<std::string> routing_file(const NetworkSpec& spec) {
    const bool reads_file =
        std::ranges::count(routing_kinds(), stem(spec.routing) + ":FILE", &RoutingKind::name) != 0;
    return reads_file ? routing_argument(spec) : std::nullopt;
}

std::string routing_in_folder(const NetworkSpec& spec, const std::string& folder) {
    const std::string file = routing_file(spec).value_or("");
    return file.empty() ? spec.routing
                        : stem(spec.routing) + ":" + (std::filesystem::path{folder} / file).string();
}

}  // namespace weft

#include <weft/config/network_settings.hpp>

#include <fmt/format.h>

#include <weft/config/allocation_settings.hpp>
#include <weft/config/buffered_settings.hpp>
#include <weft/config/domain_settings.hpp>
#include <weft/config/flow_settings.hpp>
#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

/// Each assignment adds to the list, so that its option may be repeated.
Field growing_list(std::vector<std::string>& items, std::string takes) {
    static constexpr std::size_t most_items = 4096;
    const auto assign = [&items](const std::string& text) {
        if (trimmed(text).empty()) return;
        for (const std::string& item : split(text, ",")) {
            if (std::ranges::find(items, item) == items.end()) items.push_back(item);
            if (items.size() > most_items)
                throw InputError{fmt::format("has more than the limit of {} entries", most_items)};
        }
    };
    return {std::move(takes), assign, [&items] { return fmt::to_string(fmt::join(items, ",")); }};
}

Field vc_list(std::vector<unsigned>& vcs, unsigned least, std::string takes) {
    const auto assign = [&vcs, least](const std::string& text) {
        vcs.clear();
        for (const std::string& item : split(text, ","))
            vcs.push_back(
                static_cast<unsigned>(parse_integer(item, least, least + limits::vcs_per_port - 1)));
    };
    return {std::move(takes), assign, [&vcs] { return fmt::to_string(fmt::join(vcs, ",")); }};
}

Settings routing_settings(NetworkSpec& spec) {
    return {
        {"network.selection", "selection",
         field::choice(spec.selection, {{"credits", SelectionPolicy::credits},
                                        {"random", SelectionPolicy::random},
                                        {"neighbours", SelectionPolicy::neighbours},
                                        {"regional", SelectionPolicy::regional},
                                        {"better-of-two", SelectionPolicy::better_of_two}}),
         "How adaptive routing chooses: by its own credits, at random, also by queues one or three hops "
         "ahead, or once between two random hops."},
        {"network.fail_link", "fail-link", growing_list(spec.failed_links, "A-B or A-B@CYCLE"),
         "Takes out the links between two routers, from the start or from a cycle. Repeatable."},
        {"network.fail_router", "fail-router", growing_list(spec.failed_routers, "ROUTER or ROUTER@CYCLE"),
         "Takes out a router with its links and nodes, from the start or from a cycle. Repeatable."},
        {"network.recovery", "",
         field::integer(spec.recovery, 1, std::numeric_limits<std::uint16_t>::max(), "cycles"),
         "The wait after which a packet counts as deadlocked, and may take a reserved virtual channel."},
        {"network.share_middle_vc", "", field::flag(spec.share_middle_vc),
         "Whether both halves of an odd number of virtual channels have the middle one. They can then "
         "deadlock."},
        {"network.first_vcs", "", vc_list(spec.first_vcs, 0, "channels, such as 0,2"),
         "The first virtual channel of each virtual network, so that they may overlap; by default they do "
         "not."},
        {"network.vc_counts", "", vc_list(spec.vc_counts, 1, "counts, such as 2,4"),
         "Beside first_vcs, how many channels each virtual network has. The most must be network.vcs."},
        {"network.allow_deadlock", "", field::flag(spec.allow_deadlock),
         "Whether to run files, tables and faults in which the proof finds a cycle."},
    };
}

Settings router_settings(RouterSpec& router) {
    const auto stage = [](unsigned& delay, unsigned least) {
        return field::integer(delay, least, limits::stage_cycles, "cycles");
    };
    return {
        {"network.router.route_delay", "", stage(router.route_delay, 0),
         "Depth of the route stage. 0 is lookahead routing, which takes the stage off the head's path."},
        {"network.router.vc_allocation_delay", "", stage(router.vc_allocation_delay, 1),
         "Depth of the virtual-channel allocation stage."},
        {"network.router.switch_allocation_delay", "", stage(router.switch_allocation_delay, 1),
         "Depth of the switch allocation stage."},
        {"network.router.traversal_delay", "", stage(router.traversal_delay, 1),
         "Depth of the switch traversal stage."},
        {"network.router.credit_delay", "", stage(router.credit_delay, 0),
         "Time that a router takes to process a credit."},
        {"network.router.speculative", "", field::flag(router.speculative),
         "Whether a head asks for the switch while it asks for a virtual channel."},
        {"network.router.vc_release", "",
         field::choice(router.vc_release,
                       {{"tail-sent", VcRelease::tail_sent}, {"tail-credit", VcRelease::tail_credit}}),
         "When a virtual channel may take a new packet: once the tail is sent, or once its credit is back."},
        {"network.router.vc_needs_credit", "", field::flag(router.vc_needs_credit),
         "Whether a head may take only a virtual channel whose buffer has room."},
        {"network.router.hold_switch", "", field::flag(router.hold_switch),
         "Whether a packet keeps its way through the switch for as long as its flits can follow each other."},
        {"network.router.staging", "",
         field::choice(router.staging, {{"pipelined", Staging::pipelined}, {"rounds", Staging::rounds}}),
         "Whether deep route and traversal stages take new work every cycle, or only between rounds."},
    };
}

}  // namespace

Settings network_settings(NetworkSpec& spec) {
    Settings settings{
        {"network.topology", "topology", field::text(spec.topology, "a topology, such as mesh:8x8"),
         "The network's shape."},
        {"network.routing", "routing", field::text(spec.routing, "a routing, such as dor"),
         "The routing function; by default the topology's usual deadlock-free one."},
        {"network.ring_channels", "",
         field::choice(spec.ring_channels, {{"dateline", RingChannels::dateline},
                                            {"by-coordinate", RingChannels::by_coordinate},
                                            {"balanced", RingChannels::balanced},
                                            {"shared", RingChannels::shared},
                                            {"bubble", RingChannels::bubble}}),
         "How rings and tori divide their virtual channels. With shared they can deadlock; bubble "
         "shares them safely under cut-through."},
        {"network.vcs", "vcs", field::integer(spec.vcs, 1, limits::vcs_per_port),
         "Virtual channels per port, for each virtual network."},
        {"network.buffer", "buffer", field::integer(spec.buffer, 1, limits::buffer_flits, "flits"),
         "The buffer of each virtual channel."},
        {"network.flit", "flit", field::bytes(spec.flit_bytes, 1, limits::flit_bytes), "The size of a flit."},
        {"network.timing", "timing",
         field::choice(spec.timing, {{"cycle", Timing::cycle}, {"fast", Timing::fast}}),
         "Whether flits move cycle by cycle, or each packet reserves its whole trip at once."},
        {"network.clocking", "clocking",
         field::choice(spec.clocking, {{"gated", Clocking::gated}, {"free-running", Clocking::free_running}}),
         "Whether only modules with work are clocked, or all on every edge. The results are the same."},
        {"network.threads", "threads", field::integer(spec.threads, 1, limits::threads),
         "Threads that share the routers; worth it from about a thousand. The results are the same."},
        {"network.link_latency", "link-latency",
         field::integer(spec.link_latency, 1, limits::link_cycles, "cycles"),
         "Latency of a link between routers."},
        {"network.terminal_latency", "",
         field::integer(spec.terminal_latency, 1, limits::link_cycles, "cycles"),
         "Latency of a link between a node and its router."},
        {"network.global_latency", "", field::integer(spec.global_latency, 0, limits::link_cycles, "cycles"),
         "Latency of a link between the groups of a dragonfly. With 0 it is like any other link."},
        {"network.tile_pitch", "", field::real(spec.tile_pitch, 0.001, 1e6, "mm"),
         "The side of a node's tile on the floor plan, from which the lengths of links follow."},
        {"network.wire_reach", "", field::real(spec.wire_reach, 0, 1e6, "mm"),
         "How far a signal travels in a cycle. Unless it is 0, longer links take more cycles."},
        {"network.arbitration", "arbitration",
         field::choice(spec.arbitration, {{"auto", Arbitration::automatic},
                                          {"round-robin", Arbitration::round_robin},
                                          {"age", Arbitration::age},
                                          {"priority", Arbitration::priority},
                                          {"network-age", Arbitration::network_age},
                                          {"hops", Arbitration::hops},
                                          {"queue-length", Arbitration::queue_length},
                                          {"local-age", Arbitration::local_age}}),
         "Who wins a contest: each in turn, the oldest, the highest class, the first injected, the furthest "
         "travelled, the fullest buffer or the longest in its buffer. auto is age if a device has a "
         "priority, "
         "slack, guarantee or weight."},
        {"network.priority_step", "", field::integer(spec.priority_step, 1, 10'000'000, "cycles"),
         "The head start in age that each priority class has over the one below."},
        {"network.seed", "seed", field::integer(spec.seed, 0, std::numeric_limits<std::uint64_t>::max()),
         "The seed of every random stream."},
    };
    settings += flow_settings(spec.flow);
    settings += link_settings(spec.links);
    settings += domain_settings(spec);
    settings += routing_settings(spec);
    settings += router_settings(spec.router);
    settings += allocation_settings(spec.router);
    settings += organization_settings(spec.router);
    return settings;
}

std::vector<std::pair<std::string, std::string>> changed_settings(NetworkSpec spec) {
    static const auto defaults = std::make_unique<NetworkSpec>();
    static const Settings usual = network_settings(*defaults);
    std::vector<std::pair<std::string, std::string>> changed;
    for (const Setting& setting : network_settings(spec).changed_from(usual))
        changed.emplace_back(setting.key, setting.field.show());
    return changed;
}

NetworkSpec parse_network(const std::string& yaml) {
    NetworkSpec spec;
    apply_yaml(network_settings(spec), yaml, "network", "network");
    return spec;
}

}  // namespace weft

#include <weft/routing/two_legs.hpp>

#include <fmt/format.h>

#include <bit>

#include <weft/core/error.hpp>
#include <weft/routing/band.hpp>

namespace weft {
namespace {

unsigned widest_state(const TwoLegRouting::Parts& parts) {
    return std::max(parts.first->traits().state_bits, parts.second->traits().state_bits);
}

unsigned two_leg_bits(const Topology& topology, unsigned leg_bits) {
    return 2 * leg_bits + 1 + static_cast<unsigned>(std::bit_width(topology.nodes()));
}

RoutingTraits traits_of(const Topology& topology, const TwoLegRouting::Parts& parts, Choice choice) {
    const unsigned direct_bits = choice == Choice::oblivious ? 0 : 1 + widest_state(parts);
    return {.classes = parts.classes,
            .reads = std::max(parts.first->traits().reads, parts.second->traits().reads),
            .choice = choice,
            .state_bits = two_leg_bits(topology, widest_state(parts)) + direct_bits};
}

}  // namespace

TwoLegRouting::TwoLegRouting(const Topology& topology, Parts& parts, Choice choice)
    : Routing{traits_of(topology, parts, choice)},
      topology_{topology},
      leg_bits_{widest_state(parts)},
      parts_{std::move(parts)} {
    for (const Terminal& terminal : topology.terminals) {
        if (terminal.injection.router == terminal.ejection.router) continue;
        throw InputError{
            fmt::format("{} routing cannot turn at a waypoint in {}, where packets leave by other routers "
                        "than they enter; use {}",
                        parts_.name, topology.name, topology.usual_routing)};
    }
}

RouteState TwoLegRouting::start(NodeId source, NodeId destination, Dice& dice) const {
    const NodeId waypoint = waypoints().draw(source, destination, dice);
    const RouteState now = first().start(source, waypoint, dice);
    const RouteState later = second().start(waypoint, destination, dice);
    return now | later << leg_bits_ | (RouteState{waypoint} << 1U | 1U) << flag_bit();
}

void TwoLegRouting::route(const Position& at, Hops& hops) const {
    if (at.state >> flag_bit() == 0) return second().route(at, hops);

    Position leg = with_state(at, state_field(at.state, 0, leg_bits_));
    const auto waypoint = leg.destination = static_cast<NodeId>(at.state >> (flag_bit() + 1));
    const std::span<Hop> offered = append(first(), leg, hops);
    if (offered.empty() || !is_ejection(topology_, waypoint, at.router, offered.front().port)) {
        for (Hop& hop : offered) hop.state |= at.state ^ leg.state;
        return;
    }
    hops.resize(hops.size() - offered.size());
    leg = with_state(at, state_field(at.state, leg_bits_, leg_bits_));
    leg.input = static_cast<std::uint16_t>(topology_.terminals[waypoint].injection.index);
    second().route(leg, hops);
}

UgalRouting::UgalRouting(const Topology& topology, Parts parts, Rule rule)
    : TwoLegRouting{topology, parts, Choice::adaptive},
      wiring_{topology},
      rule_{rule},
      undecided_bit_{two_leg_bits(topology, leg_bits())} {}

RouteState UgalRouting::start(NodeId source, NodeId destination, Dice& dice) const {
    const RouteState direct = second().start(source, destination, dice);
    const auto router_of = [&](NodeId node) { return topology().terminals[node].injection.router; };
    if (router_of(source) == router_of(destination)) return direct;
    return TwoLegRouting::start(source, destination, dice) | (direct << 1U | 1U) << undecided_bit_;
}

void UgalRouting::route(const Position& at, Hops& hops) const {
    if (at.state >> undecided_bit_ == 0) return TwoLegRouting::route(at, hops);
    offer(with_state(at, at.state >> (undecided_bit_ + 1)), hops);
    const std::size_t detours = hops.size();
    offer(with_state(at, state_field(at.state, 0, undecided_bit_)), hops);
    if (rule_.threshold == 0) return;
    // These rules are for legs that offer one hop at a time.
    hops[detours].threshold = rule_.threshold;
    if (rule_.detour_weight == 0) return;
    hops[detours - 1].length = 1;
    hops[detours].length = rule_.detour_weight;
}

void UgalRouting::offer(const Position& at, Hops& hops) const {
    const std::size_t first = hops.size();
    TwoLegRouting::route(at, hops);
    const std::size_t end = hops.size();
    std::uint16_t length = 0;
    Position ahead = at;
    for (std::size_t taken = first; taken < hops.size(); taken = end, ++length) {
        const Hop hop = hops[taken];
        const std::uint32_t channel = wiring_.channel_from(ahead.router, hop.port);
        if (channel == Wiring::no_channel || length == Wiring::unreachable) break;
        const Port& next = topology().channels[channel].to;
        ahead = {next.router, at.destination, hop.state, static_cast<std::uint16_t>(next.index),
                 static_cast<std::uint16_t>(std::countr_zero(hop.vcs))};
        hops.resize(end);
        TwoLegRouting::route(ahead, hops);
    }
    hops.resize(end);
    for (Hop& hop : std::span{hops}.subspan(first)) hop.length = length;
}

}  // namespace weft

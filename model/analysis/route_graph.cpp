#include <weft/analysis/route_graph.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/analysis/all_outcomes.hpp>
#include <weft/core/bits.hpp>
#include <weft/core/error.hpp>

namespace weft {
namespace {

constexpr RouteGraph::StopId vacant = ~RouteGraph::StopId{0};
constexpr std::size_t most_stops = 1U << 22U;

std::size_t hash(const Position& at) {
    constexpr std::uint64_t golden = 0x9e37'79b9'7f4a'7c15;
    const std::uint64_t input = std::uint64_t{at.input} << 16U | at.vc;
    const std::uint64_t mixed = (at.state * golden + input) * golden;
    return 2 * at.router + ((mixed ^ mixed >> 32U) * golden >> 32U);
}

bool lead_alike(const Hop& one, const Hop& other) {
    return one.port == other.port && one.vcs == other.vcs && one.state == other.state &&
           one.escape == other.escape;
}

unsigned preference(const Hop& hop) {
    return static_cast<unsigned>(hop.rank) << 16U | hop.length;
}

}  // namespace

RouteGraph::RouteGraph(const Topology& topology, const Routing& routing, unsigned vcs,
                       std::vector<Cycle> cycles)
    : topology_{topology},
      routing_{routing},
      wiring_{topology},
      vcs_{all_vcs(vcs)},
      cycles_{std::move(cycles)},
      index_(std::bit_ceil(4 * topology.routers.size())) {}

void RouteGraph::walk_to(NodeId destination) {
    starts_.clear();
    stops_.clear();
    steps_.clear();
    std::ranges::fill(index_, vacant);
    const auto in_service = [this](NodeId node) { return routing_.lifetime(node) > cycles_.front(); };
    for (NodeId source = 0, count = in_service(destination) ? topology_.nodes() : 0; source < count;
         ++source) {
        if (in_service(source) && routing_.connects(source, destination)) add_starts(source, destination);
    }
    for (StopId stop = 0; stop < stops_.size(); ++stop) {
        stops_[stop].first_step = static_cast<std::uint32_t>(steps_.size());
        for (std::size_t index = cycles_.size(); index-- > 0;) explore(stop, cycles_[index]);
        stops_[stop].end_step = static_cast<std::uint32_t>(steps_.size());
    }
    sort();
}

void RouteGraph::add_starts(NodeId source, NodeId destination) {
    const VcSet vcs = routing_.traits().reads == Reads::input_port_and_vc ? vcs_ : 1;
    AllOutcomes dice{rolls_};
    for (bool more = true; more; more = dice.advance()) {
        const RouteState state = routing_.start(source, destination, dice);
        const double share = vcs == 1 ? dice.probability() : dice.probability() / std::popcount(vcs);
        for (const unsigned vc : BitsOf{vcs}) {
            starts_.push_back(
                {source, stop_at(topology_.terminals[source].injection, vc, destination, state), share});
        }
    }
}

void RouteGraph::explore(StopId stop, Cycle cycle) {
    Position at = stops_[stop].at;
    at.cycle = cycle;
    hops_.swap(later_hops_);
    hops_.clear();
    routing_.route(at, hops_);
    if (hops_.empty()) {
        throw InputError{
            fmt::format("router {} has no route to destination {}; add one", at.router, at.destination)};
    }
    if (cycle != cycles_.back() && std::ranges::equal(hops_, later_hops_, lead_alike)) return;
    const unsigned best = preference(std::ranges::min(hops_, {}, preference));
    const double share =
        cycle != cycles_.back() ? 0 : 1.0 / static_cast<double>(std::ranges::count(hops_, best, preference));
    stops_[stop].can_escape &= std::ranges::any_of(hops_, &Hop::escape);
    for (const Hop& hop : hops_) {
        if (hop.vcs == 0 || (hop.vcs & ~vcs_) != 0) {
            throw InputError{fmt::format(
                "router {} offers the virtual channels {:#b} for destination {}; offer some of {:#b}",
                at.router, hop.vcs, at.destination, vcs_)};
        }
        if (is_ejection(topology_, at.destination, at.router, hop.port)) {
            stops_[stop].delivers = true;
        } else {
            add_steps(at, hop, preference(hop) == best ? share : 0);
        }
    }
}

void RouteGraph::add_steps(const Position& at, const Hop& hop, double share) {
    const std::uint32_t channel = wiring_.channel_from(at.router, hop.port);
    if (channel == Wiring::no_channel) {
        throw InputError{
            fmt::format("router {} sends packets for destination {} to port {}, which leads neither there "
                        "nor to a router",
                        at.router, at.destination, hop.port)};
    }
    const Port& input = topology_.channels[channel].to;
    if (routing_.traits().reads != Reads::input_port_and_vc) {
        return steps_.push_back(
            {channel, stop_at(input, 0, at.destination, hop.state), hop.vcs, share, hop.escape});
    }
    for (const unsigned vc : BitsOf{hop.vcs}) {
        steps_.push_back({channel, stop_at(input, vc, at.destination, hop.state), bit(vc),
                          share / std::popcount(hop.vcs), hop.escape});
    }
}

RouteGraph::StopId RouteGraph::stop_at(Port input, unsigned vc, NodeId destination, RouteState state) {
    const unsigned port = routing_.traits().reads == Reads::no_input ? 0 : input.index;
    const Position at{input.router, destination, state, static_cast<std::uint16_t>(port),
                      static_cast<std::uint16_t>(vc)};
    const auto slot_of = [this](const Position& key) -> StopId& {
        for (std::size_t slot = hash(key);; ++slot) {
            StopId& stop = index_[slot & (index_.size() - 1)];
            if (stop == vacant) return stop;
            const Position& held = stops_[stop].at;
            if (held.router == key.router && held.state == key.state && held.input == key.input &&
                held.vc == key.vc)
                return stop;
        }
    };
    StopId& slot = slot_of(at);
    if (slot != vacant) return slot;
    if (stops_.size() == most_stops) {
        throw InputError{
            fmt::format("the routes to destination {} pass through more than {} states; end them sooner, or "
                        "choose a smaller network",
                        destination, most_stops)};
    }
    const auto added = slot = static_cast<StopId>(stops_.size());
    stops_.push_back({at});
    if (4 * stops_.size() > index_.size()) {
        index_.assign(2 * index_.size(), vacant);
        for (StopId stop = 0; stop < stops_.size(); ++stop) slot_of(stops_[stop].at) = stop;
    }
    return added;
}

void RouteGraph::sort() {
    arrivals_.assign(stops_.size(), 0);
    for (const Step& step : steps_) ++arrivals_[step.next];
    order_.clear();
    for (StopId stop = 0; stop < stops_.size(); ++stop) {
        if (arrivals_[stop] == 0) order_.push_back(stop);
    }
    for (std::size_t next = 0; next < order_.size(); ++next) {
        for (const Step& step : steps(order_[next])) {
            if (--arrivals_[step.next] == 0) order_.push_back(step.next);
        }
    }
    if (order_.size() != stops_.size()) report_loop();
}

void RouteGraph::report_loop() const {
    // Every stop that is left out of the order has a predecessor that is left out too.
    std::vector<StopId> before(stops_.size(), vacant);
    StopId last = 0;
    for (StopId stop = 0; stop < stops_.size(); ++stop) {
        if (arrivals_[stop] == 0) continue;
        for (const Step& step : steps(stop)) before[last = step.next] = stop;
    }
    for (std::size_t i = 0; i < stops_.size(); ++i) last = before[last];
    std::vector<RouterId> routers{stops_[last].at.router};
    for (StopId stop = before[last]; stop != last; stop = before[stop])
        routers.push_back(stops_[stop].at.router);
    std::ranges::reverse(routers);
    std::rotate(routers.begin(), std::ranges::min_element(routers), routers.end());
    throw InputError{fmt::format(
        "packets for destination {} can loop through routers {} for ever; change one of their routes",
        stops_[last].at.destination, fmt::join(routers, ", "))};
}

}  // namespace weft

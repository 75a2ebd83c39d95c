#include "platforms/report/heat_map.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include <weft/fabric/network.hpp>
#include <weft/topology/domains.hpp>

#include "platforms/analyze/sketch.hpp"

namespace weft::report {
namespace {

using Json = nlohmann::json;

/// By channel, in flits per cycle over all planes.
std::vector<double> capacities(const Network& network) {
    const Clocks clocks{network.spec(), network.topology()};
    const auto planes = static_cast<double>(std::max<std::size_t>(network.spec().flow.planes.size(), 1));
    std::vector<double> all;
    for (const Channel& channel : network.topology().channels)
        all.push_back(planes * clocks.capacity(channel));
    return all;
}

/// Two hexadecimal digits for each share, in 255ths of the largest.
Json packed(const std::vector<double>& shares) {
    const double peak = shares.empty() ? 0 : std::ranges::max(shares);
    std::string digits;
    for (const double share : shares)
        fmt::format_to(std::back_inserter(digits), "{:02x}", peak == 0 ? 0 : std::lround(255 * share / peak));
    return {{"peak", peak}, {"digits", digits}};
}

void append(std::vector<long>& numbers, std::initializer_list<Point> points) {
    for (const Point point : points)
        numbers.insert(numbers.end(), {std::lround(point.x), std::lround(point.y)});
}

/// Of a network that is clearest as a circle, the routers that belong together. Otherwise 0.
unsigned group_size(const Topology& topology) {
    if (topology.kind == "dragonfly") return topology.parameters.at(1);
    return topology.kind == "full" ? 1 : 0;
}

/// Flat lists of whole numbers, which take a fifth of the room of SVG.
Json plan_json(const Topology& topology) {
    const Sketch sketch = sketch_of(topology);
    std::vector<long> routers;
    for (std::size_t i = 0; i < sketch.routers.size(); ++i) {
        append(routers, {sketch.routers[i]});
        routers.push_back(std::lround(sketch.router_heights[i]));
    }
    std::vector<long> nodes;
    for (const NodeMark& mark : sketch.nodes) {
        append(nodes, {mark.at, mark.router});
        nodes.insert(nodes.end(), {mark.node, topology.terminals[mark.node].injection.router});
    }
    std::vector<long> links;
    for (std::size_t i = 0; i < sketch.channels.size(); ++i) {
        append(links, {sketch.channels[i].from, sketch.channels[i].control, sketch.channels[i].to});
        links.insert(links.end(), {topology.channels[i].from.router, topology.channels[i].to.router});
    }
    return {{"width", sketch.size.x},
            {"height", sketch.size.y},
            {"routerSide", Sketch::router_side},
            {"nodeRadius", Sketch::node_radius},
            {"isStaged", !topology.stages.empty()},
            {"group", group_size(topology)},
            {"routers", routers},
            {"nodes", nodes},
            {"links", links}};
}

}  // namespace

std::vector<double> link_shares(const Network& network, const RunResult& result) {
    std::vector<double> shares = capacities(network);
    for (std::size_t i = 0; i < shares.size(); ++i)
        shares[i] = std::min(result.links[i].utilization / shares[i], 1.0);
    return shares;
}

std::vector<double> window_shares(const Network& network, const LinkHistory& history) {
    const std::vector<double> capacity = capacities(network);
    std::vector<double> shares;
    for (std::size_t window = 0; window < history.windows(); ++window) {
        // Fast timing counts flits as they are booked, which may be beyond a link's capacity.
        for (std::size_t i = 0; i < capacity.size(); ++i)
            shares.push_back(std::min(history.flits(window, i) / capacity[i], 1.0));
    }
    return shares;
}

std::string heat_map_json(const Network& network, const RunResult& result, const LinkHistory& history,
                          const std::vector<std::string>& node_names) {
    std::vector<double> accepted(history.windows());
    for (std::size_t window = 0; window < accepted.size(); ++window)
        accepted[window] = history.ejected(window) / result.nodes;

    Json json = plan_json(network.topology());
    json.update({{"names", node_names},
                 {"cycles", result.cycles},
                 {"measured", {result.warmup, result.warmup + result.measured_cycles}},
                 {"window", history.width()},
                 {"accepted", accepted},
                 {"mean", packed(link_shares(network, result))},
                 {"history", packed(window_shares(network, history))}});
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace weft::report

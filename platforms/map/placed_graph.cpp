#include "platforms/map/placed_graph.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include <weft/core/error.hpp>

#include "testbenches/graph/mapping.hpp"

namespace weft {
namespace {

std::vector<NodeId> parse_placement(const std::string& text, const Application& application,
                                    const Topology& topology) {
    nlohmann::json document;
    try {
        document = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const nlohmann::json::exception& error) {
        throw InputError{fmt::format("not the output of weft map --json: {}", error.what())};
    }
    if (!document.is_object() || !document["placement"].is_object())
        throw InputError{"it has no \"placement\"; give the output of weft map --json"};
    nlohmann::json& placement = document["placement"];
    std::vector<NodeId> nodes;
    for (const auto& task : application.tasks) {
        const auto entry = placement.find(task.name);
        const double node = entry != placement.end() && entry->is_number() ? entry->get<double>() : -1;
        if (node < 0 || node >= topology.nodes() || node != std::floor(node)) {
            throw InputError{fmt::format("task \"{}\" needs a node of {}, from 0 to {}", task.name,
                                         topology.name, topology.nodes() - 1)};
        }
        nodes.push_back(static_cast<NodeId>(node));
        if (std::ranges::count(nodes, nodes.back()) > 1)
            throw InputError{
                fmt::format("node {} has two tasks; give \"{}\" one of its own", nodes.back(), task.name)};
        placement.erase(entry);
    }
    if (placement.empty()) return nodes;
    throw InputError{fmt::format("the graph has no task \"{}\"; remove it", placement.begin().key())};
}

}  // namespace

PlacedGraph place_graph(const RoutedNetwork& network, const GraphSpec& spec) {
    PlacedGraph graph{read_application(spec), {}, {}};
    if (spec.placement.empty()) {
        graph.nodes = map_tasks(network, graph.application, spec).nodes;
    } else {
        if (spec.capacity != 0 || spec.effort != 1)
            throw InputError{"--capacity and --effort have no effect on a given --placement; leave them out"};
        const std::string text = plain_text(read_text_file(spec.placement), spec.placement);
        graph.nodes = at_place(spec.placement,
                               [&] { return parse_placement(text, graph.application, network.topology()); });
    }
    if (graph.application.kind == Application::Kind::dependencies) return graph;
    const double flits_per_megabyte =
        Application::megabyte / network.spec().flit_bytes / network.spec().clock_hertz;
    for (const auto& [from, to, amount] : graph.application.edges) {
        if (amount != 0)
            graph.flows.push_back({graph.nodes[from], graph.nodes[to], amount * flits_per_megabyte});
    }
    if (graph.flows.empty()) throw InputError{spec.file + ": no edge has any bandwidth; add one"};
    return graph;
}

}  // namespace weft

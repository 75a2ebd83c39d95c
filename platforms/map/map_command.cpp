#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>

#include "platforms/cli/commands.hpp"
#include "testbenches/graph/mapping.hpp"

namespace weft {
namespace {

bool has_rates(const Application& application) {
    return application.kind == Application::Kind::communication;
}

std::string_view unit_of(const Application& application) {
    return has_rates(application) ? "MB/s" : "bytes";
}

std::string as_json(const Topology& topology, const Application& application, const Mapping& mapping) {
    using Json = nlohmann::ordered_json;
    const bool is_whole = mapping.cost < 0x1p53 && mapping.cost == std::floor(mapping.cost);
    Json json{{"format", 1},
              {"topology", topology.name},
              {"cost", is_whole ? Json(static_cast<std::uint64_t>(mapping.cost)) : Json(mapping.cost)},
              {"unit", unit_of(application)},
              {"optimal", mapping.optimal},
              {"fits", mapping.fits()},
              {"max_link_load", mapping.max_link_load}};
    if (has_rates(application))
        json["utilization"] = {{"links", mapping.link_use}, {"nodes", mapping.terminal_use}};
    for (std::size_t task = 0; task < mapping.nodes.size(); ++task)
        json["placement"][application.tasks[task].name] = mapping.nodes[task];
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string_view verdict(const Mapping& mapping) {
    if (mapping.fits()) return mapping.optimal ? "optimal" : "the best found, not proved optimal";
    if (mapping.terminal_use > 1) return "DOES NOT FIT: a task needs more than its node's own link carries";
    return mapping.optimal ? "DOES NOT FIT: every placement overloads a link"
                           : "DOES NOT FIT: every placement tried overloads a link";
}

std::string as_text(const Topology& topology, const Application& application, const Mapping& mapping) {
    std::string text =
        fmt::format("Graph     {} tasks and {} edges, on {}\nResult    {}\nCost      {:.10g} {} x hops\n",
                    application.tasks.size(), application.edges.size(), topology.name, verdict(mapping),
                    mapping.cost, unit_of(application));
    text += fmt::format("Links     up to {:.6g} {}", mapping.max_link_load, unit_of(application));
    if (has_rates(application))
        text += fmt::format(", and {:.3g}% of capacity; nodes' own up to {:.3g}%", 100 * mapping.link_use,
                            100 * mapping.terminal_use);
    text += "\n\nNode  Task\n";
    for (std::size_t task = 0; task < mapping.nodes.size(); ++task)
        text += fmt::format("{:>4}  {}\n", mapping.nodes[task], application.tasks[task].name);
    return text;
}

}  // namespace

int map_command(const Arguments& arguments) {
    NetworkSpec spec;
    GraphSpec graph;
    Settings settings = network_settings(spec);
    settings += mapping_settings(graph);
    const CommandLine line{
        arguments, settings,
        "Usage: weft map GRAPH [options]\nPlaces the tasks of a CSV, .app or .tgff graph on nodes, for the "
        "least bandwidth x hops."};
    if (line.print_help()) return exit_finished;
    if (line.operands().size() != 1)
        throw InputError{"weft map takes one graph file, as in weft map app.csv --topology mesh:4x4"};
    graph.file = line.operands().front();
    line.apply();

    const Application application = read_application(graph);
    const RoutedNetwork network{spec};
    const Mapping mapping = map_tasks(network, application, graph);
    fmt::print("{}", (line.json() ? as_json : as_text)(network.topology(), application, mapping));
    return mapping.fits() ? exit_finished : exit_design_fails;
}

}  // namespace weft

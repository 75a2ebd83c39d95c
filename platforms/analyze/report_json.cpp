#include <cmath>
#include <nlohmann/json.hpp>

#include <weft/routing/routings.hpp>

#include "platforms/analyze/report.hpp"
#include "platforms/run/result_json.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

/// Without the noise that sums of shares leave. An infinite limit becomes null.
Json figure(double value) {
    if (!std::isfinite(value)) return {};
    return std::abs(value) < 1e6 ? std::round(value * 1e9) / 1e9 : value;
}

Json count_json(const Count& count) {
    return {{"count", count.exact ? Json(*count.exact) : Json{}},
            {"log10", count.exact == 0U ? Json{} : figure(count.log10)}};
}

void add_topology(Json& json, const AnalysisReport& report) {
    const auto& [structure, diameter, bisection, layout] = report.topology;
    const ShortestPaths& paths = structure.paths;
    json["channels"] = structure.channels;
    json["diameter"] = diameter;
    json["bisection"] = bisection.channels;
    json["bisection_exact"] = bisection.exact;
    json["degree"] = {{"min", structure.least_degree}, {"max", structure.most_degree}};
    json["radix"] = structure.radix;
    json["symmetric"] = structure.symmetric ? Json(*structure.symmetric) : Json{};
    json["shortest_paths"] = {{"hops", figure(paths.mean_hops)},
                              {"min", figure(paths.fewest)},
                              {"mean", figure(paths.mean)},
                              {"max", figure(paths.most)},
                              {"sampled", paths.sampled}};
    json["crosspoints"] = structure.crosspoints;
    json["wire_length"] = {{"total", figure(structure.wire_length)},
                           {"longest", figure(structure.longest_wire)},
                           {"terminals", figure(structure.terminal_wire_length)}};
    json["thompson_layout"] = {
        {"width", layout.width},
        {"height", layout.height},
        {"area", layout.area()},
        {"least_area", bisection.exact ? Json(least_thompson_area(bisection.channels)) : Json{}}};
    json["area"] = area_json(report.area);
    json["leakage_watts"] = report.leakage;
    json["best_radix"] = {{"radix", report.radix.radix},
                          {"latency", figure(report.radix.latency)},
                          {"aspect_ratio", figure(report.radix.aspect_ratio)},
                          {"router_bandwidth", report.router_bandwidth}};
}

void add_traffic(Json& json, const RoutedNetwork& network, const AnalysisReport::Routed& routed) {
    const auto& [loads, throughput, zero_load, bandwidth] = routed.figures;
    const LatencyTerms& terms = zero_load.terms;
    json["traffic"] = routed.workload.name;
    if (!routed.workload.left_out.empty()) json["devices_left_out"] = routed.workload.left_out;
    json["hops"] = figure(throughput.hops);
    json["max_channel_load"] = figure(throughput.max_channel_load);
    json["ideal_throughput"] = figure(throughput.ideal);
    json["throughput_bound"] = figure(throughput.bound());
    json["zero_load_latency"] = figure(terms.total());
    json["zero_load_terms"] = {{"routers", figure(terms.routers)},
                               {"links", figure(terms.links)},
                               {"serialization", figure(terms.serialization)},
                               {"textbook", figure(terms.textbook())},
                               {"first_router", figure(terms.first_router)},
                               {"terminal_links", figure(terms.terminal_links)},
                               {"stalls", figure(terms.stalls)},
                               {"exact", zero_load.exact}};
    json["effective_bandwidth"] = {
        {"flits_per_cycle", figure(bandwidth.effective())},
        {"bytes_per_second",
         std::round(bandwidth.effective() * network.spec().flit_bytes * network.spec().clock_hertz)},
        {"injection", figure(bandwidth.injection)},
        {"network", figure(bandwidth.network)},
        {"reception", figure(bandwidth.reception)},
        {"crossing_share", figure(bandwidth.crossing_share)},
        {"reception_factor", figure(bandwidth.reception_factor)}};
    json["deadlock"] = {{"free", routed.proof.is_free()}, {"cycle", Json::array()}};
    for (const auto& resource : routed.proof.cycle) json["deadlock"]["cycle"].push_back(resource.name);
    if (!routed.permutation.empty()) json["permutation"] = routed.permutation;
    Json& links = json["links"] = Json::array();
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const Channel& channel = network.topology().channels[i];
        links.push_back(
            {{"from", channel.from.router}, {"to", channel.to.router}, {"load", figure(loads[i])}});
    }
}

void add_settings(Json& json, const SwitchSettings& settings) {
    json["passes"] = !settings.conflict;
    if (const auto& conflict = settings.conflict) {
        json["conflict"] = {{"sources", {conflict->first_source, conflict->second_source}},
                            {"router", conflict->output.router},
                            {"output", conflict->output.index}};
        return;
    }
    for (const auto& outputs : settings.outputs) {
        Json& row = json["settings"].emplace_back(Json::array());
        for (const unsigned output : outputs)
            row.push_back(output == SwitchSettings::idle ? Json{} : Json(output));
    }
}

}  // namespace

std::string analysis_json(const RoutedNetwork& network, const AnalysisReport& report) {
    const Topology& topology = network.topology();
    Json json{{"format", 1},
              {"topology", topology.name},
              {"routing", routing_name(topology, network.spec())},
              {"oblivious", network.routing().is_oblivious()},
              {"nodes", topology.nodes()},
              {"routers", topology.routers.size()}};
    add_topology(json, report);
    if (const auto& switches = report.switches) {
        json["multistage"] = {{"stages", topology.stages},
                              {"class", name_of(switches->blocking)},
                              {"permutations", count_json(switches->permutations)},
                              {"passing", count_json(switches->passing)},
                              {"switch_states", count_json(switches->switch_states)},
                              {"switch_permutations", count_json(switches->switch_permutations)}};
        if (report.routed && report.routed->settings)
            add_settings(json["multistage"], *report.routed->settings);
    }
    if (report.routed) {
        add_traffic(json, network, *report.routed);
    } else {
        for (const char* key : {"hops", "max_channel_load", "zero_load_latency", "deadlock"})
            json[key] = nullptr;
        json["omitted"] = report.omission;
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace weft

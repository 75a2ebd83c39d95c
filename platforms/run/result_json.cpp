#include "platforms/run/result_json.hpp"

#include <nlohmann/json.hpp>

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

const char* name_of(RunStatus status) {
    if (status == RunStatus::ok) return "ok";
    return status == RunStatus::saturated ? "saturated" : "deadlock";
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json{};
}

Json latency_json(const RunResult& result) {
    const PacketStats& stats = result.measured;
    Json latency;
    const auto put = [&](const char* key, auto figure) {
        latency[key] = result.has_latency() ? Json(figure()) : Json{};
    };
    put("mean", [&] { return stats.latency.mean(); });
    put("ci95", [&] { return or_null(result.latency_half_width); });
    put("queueing", [&] { return stats.per_packet(stats.queueing); });
    put("network", [&] { return stats.latency.mean() - stats.per_packet(stats.queueing); });
    put("min", [&] { return stats.latency.min(); });
    put("p50", [&] { return stats.latency.percentile(50); });
    put("p90", [&] { return stats.latency.percentile(90); });
    put("p99", [&] { return stats.latency.percentile(99); });
    put("max", [&] { return stats.latency.max(); });
    return latency;
}

void add_details(Json& json, const NoximFigures& figures) {
    for (std::size_t node = 0; node < figures.pairs.size(); ++node) {
        for (const auto& [source, pair] : figures.pairs[node]) {
            json["pairs"].push_back({{"source", source},
                                     {"destination", node},
                                     {"packets", pair.packets},
                                     {"flits", pair.flits},
                                     {"mean_delay_cycles", static_cast<double>(pair.total_delay) /
                                                               static_cast<double>(pair.packets)},
                                     {"max_delay_cycles", pair.max_delay}});
        }
    }
    for (std::size_t router = 0; router < figures.buffers.size(); ++router) {
        for (const NoximFigures::Input& input : figures.buffers[router]) {
            for (std::size_t vc = 0; vc < input.vcs.size() && input.is_linked; ++vc) {
                json["buffers"].push_back({{"router", router},
                                           {"port", input.port},
                                           {"vc", vc},
                                           {"mean_flits", input.vcs[vc].mean},
                                           {"max_flits", input.vcs[vc].max}});
            }
        }
    }
}

Json noxim_json(const NoximFigures& figures) {
    const bool any = figures.delay.count() != 0;
    Json json{{"received_packets", figures.delay.count()},
              {"received_flits", figures.flits},
              {"mean_delay_cycles", any ? Json(figures.delay.mean()) : Json{}},
              {"max_delay_cycles", any ? Json(figures.delay.max()) : Json{}},
              {"dynamic_joules", figures.dynamic_joules},
              {"static_joules", figures.static_joules}};
    add_details(json, figures);
    return json;
}

Json energy_json(const Energy& energy) {
    const auto per_flit = [&](double joules) {
        return energy.flits != 0 ? Json(joules / energy.flits) : Json{};
    };
    return {{"joules", energy.joules()},
            {"watts", energy.watts()},
            {"per_flit", per_flit(energy.joules())},
            {"dynamic_per_flit", per_flit(energy.dynamic())},
            {"seconds", energy.seconds},
            {"dynamic", energy.dynamic()},
            {"buffers", energy.buffers},
            {"crossbars", energy.crossbars},
            {"allocators", energy.allocators},
            {"routing", energy.routing},
            {"links", energy.links},
            {"leakage", energy.leakage}};
}

}  // namespace

Json area_json(const Area& area) {
    return {{"mm2", area.mm2()},
            {"buffers", area.buffers},
            {"crossbars", area.crossbars},
            {"allocators", area.allocators},
            {"links", area.links}};
}

Json result_json(const RunResult& result) {
    const PacketStats& stats = result.measured;
    Json json{
        {"format", 1},
        {"status", name_of(result.status)},
        {"topology", result.topology},
        {"nodes", result.nodes},
        {"timing", result.timing == Timing::fast ? "fast" : "cycle"},
        {"optimistic", result.optimistic},
        {"cycles", result.cycles},
        {"measurement",
         {{"warmup", result.warmup}, {"cycles", result.measured_cycles}, {"steady", or_null(result.steady)}}},
        {"packets",
         {{"created", result.created},
          {"delivered", result.delivered},
          {"diverted", result.diverted},
          {"lost", result.lost},
          {"measured", stats.packets()},
          {"unsent", result.unsent}}},
        {"flits", {{"delivered", result.delivered_flits}}},
        {"latency", latency_json(result)},
        {"hops", stats.packets() != 0 ? Json(stats.per_packet(stats.hops)) : Json{}},
        {"offered", result.offered},
        {"accepted", result.accepted},
        {"energy", energy_json(result.energy)},
        {"area", area_json(result.area)},
        {"units",
         {{"latency", "cycles per packet"},
          {"hops", "router-to-router links per packet"},
          {"offered", "flits per node per cycle"},
          {"accepted", "flits per node per cycle"},
          {"energy", "joules in the measured cycles"},
          {"area", "square millimetres"},
          {"utilization", "flits per cycle"}}},
    };
    if (result.status == RunStatus::deadlock) json["waits"] = result.blockage;
    if (result.noxim) json["noxim"] = noxim_json(*result.noxim);
    if (const auto& tasks = result.tasks) {
        json["tasks"] = {{"count", tasks->count},
                         {"finished", tasks->finished},
                         {"completion", tasks->is_complete() ? Json(tasks->cycles) : Json{}},
                         {"seconds", tasks->is_complete() ? Json(tasks->seconds) : Json{}}};
    }
    Json& links = json["links"] = Json::array();
    for (const LinkUse& link : result.links) {
        links.push_back(
            {{"from", link.from}, {"to", link.to}, {"flits", link.flits}, {"utilization", link.utilization}});
    }
    return json;
}

}  // namespace weft

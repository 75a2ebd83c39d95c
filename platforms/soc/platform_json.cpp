#include <cmath>
#include <nlohmann/json.hpp>

#include "platforms/run/result_json.hpp"
#include "platforms/soc/platform_output.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

Json latency_json(const PlatformResult& result, const Histogram& latency) {
    if (latency.count() == 0) return {};
    const auto nanoseconds = [&](auto cycles) {
        return static_cast<double>(cycles) * (1e9 / result.plan.network.clock_hertz);
    };
    return {{"mean", nanoseconds(latency.mean())},
            {"p50", nanoseconds(latency.percentile(50))},
            {"p99", nanoseconds(latency.percentile(99))},
            {"max", nanoseconds(latency.max())}};
}

Json flow_json(const PlatformResult& result, const DeviceResult& device) {
    const FlowTotals& flow = *device.flow;
    Json json{
        {"bytes_per_second", device.bytes_per_second},
        {"requested_bytes_per_second", device.report.requested ? Json(*device.report.requested) : Json{}},
        {"met", device.misses.empty()},
        {"transactions", flow.latency.count()},
        {"bytes_read", flow.bytes_read},
        {"bytes_written", flow.bytes_written},
        {"latency_ns", latency_json(result, flow.latency)},
        {"misses", device.misses}};
    if (!device.cause) return json;
    Json sharers = Json::object();
    for (const auto& [name, share] : device.cause->sharers) sharers[name] = share;
    json["cause"] = {{"kind", device.cause->kind},
                     {"name", device.cause->name},
                     {"text", device.cause->text},
                     {"shared_by", sharers}};
    return json;
}

Json device_json(const PlannedDevice& planned, const DeviceResult& device, Json& units) {
    Json json{{"type", planned.common.type}, {"node", planned.node}};
    for (const DeviceReport::Figure& figure : device.report.figures) {
        json[figure.key] =
            figure.is_whole() ? Json(static_cast<std::int64_t>(figure.value)) : Json(figure.value);
        if (!figure.unit.empty()) units[figure.key] = figure.unit;
    }
    if (!device.flow && !device.misses.empty()) json["misses"] = device.misses;
    return json;
}

}  // namespace

Json platform_json(const PlatformResult& result) {
    Json json = result_json(result.network);
    if (!result.passed() && !result.is_stuck()) json["status"] = "failed";
    json["seconds"] = result.seconds(static_cast<double>(result.network.cycles));
    json["ending"] = result.ending;
    Json flows = Json::object();
    Json devices = Json::object();
    for (std::size_t i = 0; i < result.devices.size(); ++i) {
        const DeviceResult& device = result.devices[i];
        if (device.flow) flows[device.name] = flow_json(result, device);
        devices[device.name] = device_json(result.plan.devices[i], device, json["units"]);
    }
    json["units"]["latency_ns"] = "nanoseconds from a transaction's request to its response";
    json["flows"] = flows;
    json["devices"] = devices;
    json["console"] = result.console;
    return json;
}

}  // namespace weft

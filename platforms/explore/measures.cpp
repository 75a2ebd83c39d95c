#include "platforms/explore/measures.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include <weft/core/error.hpp>

#include "platforms/soc/plan.hpp"
#include "platforms/sweep/curve.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Measure::Kind;

constexpr double nanosecond = 1e-9;
constexpr double microsecond = 1e-6;
constexpr double gigabyte = 1e9;
constexpr double picojoule = 1e-12;
constexpr double milliwatt = 1e-3;

std::vector<Measure> all_measures() {
    return {{"latency", Kind::latency, {}, "ns", false, true},
            {"latency_p99", Kind::latency_p99, {}, "ns", false, false},
            {"throughput", Kind::throughput, {}, "GB/s", true, true},
            {"energy", Kind::energy, {}, "pJ/B", false, true},
            {"power", Kind::power, {}, "mW", false, true},
            {"area", Kind::area, {}, "mm2", false, false},
            {"time", Kind::time, {}, "us", false, true},
            {"saturation", Kind::saturation, {}, "flits/node/cycle", true, false}};
}

std::string one_device_named(const std::string& name, const RunSpec& spec) {
    if (spec.platform.devices.empty())
        throw InputError{"the platform has no devices; leave out the device's name"};
    const Plan plan = plan_platform(spec.platform, spec.network);
    const Plan::Group& group = plan.group(name);
    const std::string& first = plan.devices[group.first].name;
    if (group.count > 1)
        throw InputError{fmt::format("\"{}\" has several copies; name one, such as {}", name, first)};
    return first;
}

double number_at(const Json& json, const char* path) {
    const Json::json_pointer pointer{path};
    return json.contains(pointer) && json[pointer].is_number() ? json[pointer].get<double>() : unknown;
}

/// In nanoseconds, bytes and seconds.
struct Traffic {
    double latency = unknown;
    double latency_p99 = unknown;
    double bytes_per_second = unknown;
    double bytes = unknown;
};

Traffic traffic_of_packets(const Json& run, const NetworkSpec& network) {
    const double cycle = 1 / network.clock_hertz / nanosecond;
    const double rate =
        number_at(run, "/accepted") * number_at(run, "/nodes") * network.flit_bytes * network.clock_hertz;
    return {number_at(run, "/latency/mean") * cycle, number_at(run, "/latency/p99") * cycle, rate,
            rate * number_at(run, "/energy/seconds")};
}

Traffic traffic_of_flows(const Json& flows, const std::string& only) {
    Traffic traffic{0, 0, 0, 0};
    double transactions = 0;
    for (const auto& [name, flow] : flows.items()) {
        const double count = number_at(flow, "/transactions");
        if (count == 0 || (!only.empty() && name != only)) continue;
        transactions += count;
        traffic.latency += count * number_at(flow, "/latency_ns/mean");
        traffic.latency_p99 = std::max(traffic.latency_p99, number_at(flow, "/latency_ns/p99"));
        traffic.bytes_per_second += number_at(flow, "/bytes_per_second");
        traffic.bytes += number_at(flow, "/bytes_read") + number_at(flow, "/bytes_written");
    }
    traffic.latency /= transactions;
    return transactions == 0 ? Traffic{} : traffic;
}

double figure_of(const Measure& measure, const Json& run, const NetworkSpec& network) {
    const bool has_flows = run.contains("flows") && !run["flows"].empty();
    const Traffic traffic =
        has_flows ? traffic_of_flows(run["flows"], measure.device) : traffic_of_packets(run, network);
    switch (measure.kind) {
        case Kind::latency:
            return traffic.latency;
        case Kind::latency_p99:
            return traffic.latency_p99;
        case Kind::throughput:
            return traffic.bytes_per_second / gigabyte;
        case Kind::energy:
            return number_at(run, "/energy/joules") / traffic.bytes / picojoule;
        case Kind::power:
            return number_at(run, "/energy/watts") / milliwatt;
        case Kind::area:
            return number_at(run, "/area/mm2");
        case Kind::time:
            if (run.contains("tasks")) return number_at(run, "/tasks/seconds") / microsecond;
            return number_at(run, "/cycles") / network.clock_hertz / microsecond;
        case Kind::saturation:
            break;
    }
    return unknown;
}

double attainment_of(const Json& run, const RunSpec& spec) {
    if (spec.platform.devices.empty())
        return run["status"] == "saturated" ? number_at(run, "/accepted") / number_at(run, "/offered") : 1;
    double least = 1;
    for (const PlannedDevice& device : plan_platform(spec.platform, spec.network).devices) {
        const double required = device.common.require.bandwidth;
        if (required != 0 && run["flows"].contains(device.name))
            least = std::min(least, number_at(run["flows"][device.name], "/bytes_per_second") / required);
    }
    return least;
}

std::string failure_of(const Json& run) {
    if (run["status"] == "saturated") return "the network is saturated";
    if (run["status"] == "deadlock") return "it deadlocks";
    if (run.contains("tasks") && run["tasks"]["completion"].is_null()) return "its tasks do not finish";
    if (run["status"] == "ok") return {};
    for (const char* section : {"flows", "devices"}) {
        for (const auto& [name, device] : run[section].items()) {
            if (device.contains("misses") && !device["misses"].empty())
                return fmt::format("{}: {}", name, device["misses"][0].get<std::string>());
        }
    }
    return run["ending"];
}

}  // namespace

double Measure::parse(const std::string& text) const {
    if (kind == Kind::latency || kind == Kind::latency_p99)
        return parse_quantity(text, Dimension::time) / nanosecond;
    if (kind == Kind::time) return parse_quantity(text, Dimension::time) / microsecond;
    if (kind == Kind::throughput) return parse_quantity(text, Dimension::bandwidth) / gigabyte;
    if (kind == Kind::saturation) return parse_real(text, 0, 1);
    std::vector<std::pair<std::string, double>> units{{lower_case(unit), 1}};
    if (kind == Kind::power) units.emplace_back("w", 1 / milliwatt);
    if (kind == Kind::area) units.insert(units.end(), {{"mm²", 1}, {"mm^2", 1}});
    for (const auto& [spelling, scale] : units) {
        if (lower_case(text).ends_with(spelling))
            return scale * parse_real(trimmed(text.substr(0, text.size() - spelling.size())), 0, 1e12);
    }
    throw InputError{fmt::format("\"{}\" is not a number of {}; write it as in 20 {}", text, unit, unit)};
}

Measure measure_named(const std::string& name, const RunSpec& spec) {
    const std::size_t dot = name.rfind('.');
    const bool names_device = dot != std::string::npos;
    const std::vector<Measure> measures = all_measures();
    Measure measure = find_named(measures, names_device ? name.substr(dot + 1) : name, "measure");
    const bool has_work = !spec.platform.devices.empty() || !spec.trace.file.empty();
    if (measure.kind == Kind::time && !has_work && spec.graph.file.empty())
        throw InputError{"time needs work that ends: a task graph, a trace or devices"};
    if (measure.kind == Kind::saturation) at_place("saturation", [&] { require_variable_load(spec); });
    if (!names_device) return measure;
    if (measure.kind > Kind::throughput)
        throw InputError{
            fmt::format("a device has latency, latency_p99 and throughput, but no {}", measure.name)};
    measure.device = one_device_named(name.substr(0, dot), spec);
    measure.name = fmt::format("{}.{}", measure.device, measure.name);
    return measure;
}

Reading reading_of(const Outcome& outcome, const RunSpec& spec, const std::vector<Measure>& measures) {
    const Json run = Json::parse(outcome.json);
    Reading reading{{}, attainment_of(run, spec), failure_of(run)};
    for (const Measure& measure : measures) {
        const double figure = figure_of(measure, run, spec.network);
        reading.figures.push_back(std::isfinite(figure) ? figure : unknown);
    }
    return reading;
}

}  // namespace weft

#include "platforms/run/run_spec.hpp"

#include <yaml-cpp/yaml.h>

#include <filesystem>

#include <weft/config/network_settings.hpp>
#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {
namespace {

template <class Spec>
void require_defaults(Spec spec, Settings (*settings_of)(Spec&), const std::string& reason) {
    Spec defaults;
    const std::vector<Setting> changed = settings_of(spec).changed_from(settings_of(defaults));
    if (changed.empty()) return;
    const Setting& first = changed.front();
    const std::string option = first.option.empty() ? "" : " (--" + first.option + ")";
    throw InputError{first.key + option + " has no effect " + reason};
}

void refuse_study(const std::string& text, const std::string& path) {
    for_each_yaml_map(text, path, [&](const YAML::Node& map) {
        for (const auto& entry : map) {
            if (lower_case(entry.first.Scalar()) == "choices")
                throw InputError{path +
                                 ": has choices, so it is a study, not a platform; give it to weft explore"};
        }
    });
}

}  // namespace

Settings run_settings(RunSpec& spec) {
    Settings settings = network_settings(spec.network);
    settings += traffic_settings(spec.traffic);
    settings += trace_settings(spec.trace);
    settings += graph_settings(spec.graph);
    settings += measurement_settings(spec.measurement);
    settings += periods_settings(spec.periods);
    settings += classes_settings(spec.classes);
    settings += waveform_settings(spec.waveform);
    settings += follow_settings(spec.follow);
    settings += noxim::bench_settings(spec.noxim);
    settings += technology_settings(spec.technology);
    settings += platform_settings(spec.platform);
    return settings;
}

Settings file_settings(RunSpec& spec) {
    const Field format{"1 to 1", [](const std::string& text) { parse_integer(text, 1, 1); },
                       [] { return "1"; }, Form::whole};
    return Settings{{"format", "", format, "The version of the file format."}} += run_settings(spec);
}

void resolve_paths(RunSpec& spec, const std::filesystem::path& folder) {
    spec.network.topology = topology_in_folder(spec.network.topology, folder);
    spec.network.routing = routing_in_folder(spec.network, folder);

    for (std::string* file : {&spec.trace.file, &spec.graph.file, &spec.graph.placement, &spec.waveform.file,
                              &spec.platform.record, &spec.follow.log, &spec.follow.diagram, &spec.noxim.file,
                              &spec.technology.file}) {
        if (!file->empty()) *file = folder / *file;
    }
}

void read_platform_file(const std::string& path, RunSpec& spec) {
    const std::string text = read_text_file(path);
    if (trimmed(text).empty())
        throw InputError{path + ": is empty; describe a platform in it, or leave it out"};
    try {
        apply_yaml(file_settings(spec), text, path);
    } catch (const InputError&) {
        refuse_study(text, path);
        throw;
    }
    const std::filesystem::path folder = std::filesystem::path{path}.parent_path();
    spec.platform.folder = folder;
    resolve_libraries(spec.platform, folder);
    resolve_paths(spec, folder);
}

void refuse_settings_of_flows(const RunSpec& spec) {
    const std::string reason = "on a task graph, which runs once; leave it out";
    TrafficSpec traffic = spec.traffic;
    if (traffic.packet_flits.size() == 1) traffic.packet_flits = TrafficSpec{}.packet_flits;
    require_defaults(traffic, traffic_settings, reason);
    require_defaults(spec.measurement, measurement_settings, reason);
}

void refuse_idle_settings(const RunSpec& spec) {
    if (spec.noxim.traffic == noxim::Traffic::none) {
        require_defaults(spec.noxim, noxim::bench_settings,
                         "without noxim.traffic; set that, or leave it out");
    } else {
        const std::string reason = "on Noxim's traffic; leave it out";
        require_defaults(spec.traffic, traffic_settings, reason);
        require_defaults(spec.trace, trace_settings, reason);
        require_defaults(spec.graph, graph_settings, reason);
        require_defaults(spec.measurement, measurement_settings, reason);
    }
    if (spec.platform.devices.empty()) {
        require_defaults(spec.platform, platform_settings, "without devices; add some, or leave it out");
    } else {
        const std::string reason = "beside devices, which make the traffic; leave it out";
        require_defaults(spec.traffic, traffic_settings, reason);
        require_defaults(spec.trace, trace_settings, reason);
        require_defaults(spec.graph, graph_settings, reason);
        require_defaults(spec.noxim, noxim::bench_settings, reason);
        require_defaults(spec.follow, follow_settings, "on a platform; leave it out");
        MeasurementSpec untimed = spec.measurement;
        untimed.cycles.reset();
        require_defaults(untimed, measurement_settings, reason);
    }
    if (spec.graph.file.empty()) {
        require_defaults(spec.graph, graph_settings, "without --graph; give a graph, or leave it out");
    } else {
        const std::string reason = "on a graph; leave it out, or leave out --graph";
        require_defaults(spec.trace, trace_settings, reason);
        TrafficSpec replaced;
        replaced.pattern = spec.traffic.pattern;
        replaced.rate = spec.traffic.rate;
        require_defaults(replaced, traffic_settings, reason);
    }
    if (spec.trace.file.empty()) {
        require_defaults(spec.trace, trace_settings, "without --trace; give a trace, or leave it out");
    } else {
        const std::string reason = "on a trace; leave it out, or leave out --trace";
        require_defaults(spec.traffic, traffic_settings, reason);
        require_defaults(MeasurementSpec{{}, {}, spec.measurement.precision}, measurement_settings, reason);
    }
    if (spec.periods) {
        const std::string reason = "beside periods; leave out either";
        require_defaults(spec.measurement, measurement_settings, reason);
        require_defaults(spec.trace, trace_settings, reason);
        require_defaults(spec.graph, graph_settings, reason);
        require_defaults(spec.noxim, noxim::bench_settings, reason);
        if (!spec.platform.devices.empty())
            throw InputError{"periods have no effect beside devices; leave them out"};
    } else if (!spec.classes.is_plain()) {
        throw InputError{
            "classes and replies need a run by periods; give periods.length, and no run section"};
    }
    if (spec.waveform.file.empty()) {
        require_defaults(spec.waveform, waveform_settings, "without --vcd; name a file, or leave it out");
    }
}

}  // namespace weft

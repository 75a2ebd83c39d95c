#include "platforms/run/run_spec.hpp"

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
    const Settings given = settings_of(spec);
    const Settings usual = settings_of(defaults);
    for (std::size_t i = 0; i < given.all().size(); ++i) {
        const Setting& setting = given.all()[i];
        if (setting.field.show() == usual.all()[i].field.show()) continue;
        const std::string option = setting.option.empty() ? "" : " (--" + setting.option + ")";
        throw InputError{setting.key + option + " has no effect " + reason};
    }
}

}  // namespace

Settings run_settings(RunSpec& spec) {
    Settings settings = network_settings(spec.network);
    settings += traffic_settings(spec.traffic);
    settings += trace_settings(spec.trace);
    settings += measurement_settings(spec.measurement);
    settings += waveform_settings(spec.waveform);
    settings += follow_settings(spec.follow);
    settings += noxim::bench_settings(spec.noxim);
    return settings;
}

void read_platform_file(const std::string& path, RunSpec& spec) {
    unsigned format = 1;
    Settings settings = run_settings(spec);
    settings += {{"format", "", field::integer(format, 1, 1), "The version of the file format."}};
    apply_yaml(settings, read_text_file(path), path);
    spec.network.topology =
        topology_in_folder(spec.network.topology, std::filesystem::path{path}.parent_path());
    spec.network.routing = routing_in_folder(spec.network, std::filesystem::path{path}.parent_path());
    for (std::string* file :
         {&spec.trace.file, &spec.waveform.file, &spec.follow.log, &spec.follow.diagram, &spec.noxim.file}) {
        if (!file->empty()) *file = std::filesystem::path{path}.parent_path() / *file;
    }
}

void refuse_idle_settings(const RunSpec& spec) {
    if (spec.noxim.traffic == noxim::Traffic::none) {
        require_defaults(spec.noxim, noxim::bench_settings,
                         "without noxim.traffic; set that, or leave it out");
    } else {
        const std::string reason = "on Noxim's traffic; leave it out";
        require_defaults(spec.traffic, traffic_settings, reason);
        require_defaults(spec.trace, trace_settings, reason);
        require_defaults(spec.measurement, measurement_settings, reason);
    }
    if (spec.trace.file.empty()) {
        require_defaults(spec.trace, trace_settings, "without --trace; give a trace, or leave it out");
    } else {
        const std::string reason = "on a trace; leave it out, or leave out --trace";
        require_defaults(spec.traffic, traffic_settings, reason);
        require_defaults(MeasurementSpec{{}, {}, spec.measurement.precision}, measurement_settings, reason);
    }
    if (spec.waveform.file.empty()) {
        require_defaults(spec.waveform, waveform_settings, "without --vcd; name a file, or leave it out");
    }
}

}  // namespace weft

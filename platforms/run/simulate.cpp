#include "platforms/run/simulate.hpp"

#include "platforms/map/placed_graph.hpp"
#include "testbenches/graph/task_run.hpp"
#include "testbenches/measurement/synthetic_run.hpp"
#include "testbenches/trace/trace_replay.hpp"
#include "testbenches/waveform/waveform_file.hpp"

namespace weft {
namespace {

RunResult drive_graph(Network& network, const RunSpec& spec, const ProgressListener& listener) {
    const PlacedGraph graph = place_graph(RoutedNetwork{spec.network}, spec.graph);
    if (!graph.flows.empty())
        return SyntheticRun{network, spec.traffic, listener, graph.flows}.measure(spec.measurement);
    refuse_settings_of_flows(spec);
    return TaskRun{network, graph.application, graph.nodes, spec.traffic.packet_flits.front().value, listener}
        .measure();
}

RunResult drive(Network& network, const RunSpec& spec, const ProgressListener& listener) {
    if (!spec.graph.file.empty()) return drive_graph(network, spec, listener);
    if (!spec.trace.file.empty()) return TraceReplay{network, spec.trace, listener}.measure(spec.measurement);
    SyntheticRun run{network, spec.traffic, listener};
    return spec.periods ? run.measure(*spec.periods) : run.measure(spec.measurement);
}

}  // namespace

RunResult simulate(const RunSpec& spec, const ProgressListener& listener) {
    refuse_idle_settings(spec);
    // SystemC takes quadratic time to unregister modules, and the process cannot simulate again anyway.
    Network& network = *new Network{"noc", spec.network, 1};
    std::optional<WaveformFile> waveform;
    if (!spec.waveform.file.empty()) waveform.emplace("waveform", network, spec.waveform);
    RunResult result = drive(network, spec, listener);
    if (waveform) waveform->finish(result.cycles);
    return result;
}

}  // namespace weft

#include "platforms/run/simulate.hpp"

#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/run/cost.hpp"
#include "platforms/run/scene.hpp"
#include "testbenches/graph/task_run.hpp"
#include "testbenches/measurement/period_run.hpp"
#include "testbenches/measurement/synthetic_run.hpp"
#include "testbenches/noxim/bench.hpp"
#include "testbenches/noxim/traffic_files.hpp"
#include "testbenches/trace/trace_replay.hpp"
#include "testbenches/waveform/follow_files.hpp"
#include "testbenches/waveform/waveform_file.hpp"

namespace weft {
namespace {

/// A routing table need connect only the nodes that a traffic file names.
NetworkSpec network_of(const RunSpec& spec) {
    NetworkSpec network = spec.network;
    if (spec.noxim.reads_file() && routing_file(network))
        network.pairs = noxim::listed_pairs(spec.noxim, make_topology(network).nodes());
    return network;
}

RunResult drive_graph(Scene& scene, const RunSpec& spec, const ProgressListener& listener) {
    Network& network = *scene.network;
    const PlacedGraph& graph = scene.graph.emplace(place_graph(RoutedNetwork{spec.network}, spec.graph));
    if (!graph.flows.empty())
        return SyntheticRun{network, spec.traffic, listener, graph.flows}.measure(spec.measurement);
    refuse_settings_of_flows(spec);
    return TaskRun{network, graph.application, graph.nodes, spec.traffic.packet_flits.front().value, listener}
        .measure();
}

RunResult drive(Scene& scene, const RunSpec& spec, const Technology& technology,
                const ProgressListener& listener) {
    Network& network = *scene.network;
    if (spec.noxim.traffic != noxim::Traffic::none)
        return noxim::run_bench(network, spec.noxim, technology, listener);
    if (!spec.graph.file.empty()) return drive_graph(scene, spec, listener);
    if (!spec.trace.file.empty()) return TraceReplay{network, spec.trace, listener}.measure(spec.measurement);
    if (spec.periods)
        return PeriodRun{network, spec.traffic, spec.classes, *spec.periods, listener}.measure();
    return SyntheticRun{network, spec.traffic, listener}.measure(spec.measurement);
}

}  // namespace

RunResult simulate(const RunSpec& spec, const ProgressListener& listener, Scene* scene) {
    refuse_idle_settings(spec);
    const Technology technology =
        technology_of(spec.noxim.traffic != noxim::Traffic::none ? noxim::with_own_leakage(spec.technology)
                                                                 : spec.technology);
    const auto virtual_networks =
        static_cast<unsigned>(std::max<std::size_t>(spec.network.first_vcs.size(), 1));
    // SystemC takes quadratic time to unregister modules, and the process cannot simulate again anyway.
    Network& network = *new Network{"noc", network_of(spec), virtual_networks};
    std::optional<WaveformFile> waveform;
    if (!spec.waveform.file.empty()) waveform.emplace("waveform", network, spec.waveform);
    std::optional<FollowFiles> followed;
    if (spec.follow.is_used()) followed.emplace(network, spec.follow);
    Scene unwatched;
    if (scene == nullptr) scene = &unwatched;
    scene->network = &network;
    RunResult result = drive(*scene, spec, technology, listener);
    add_cost(result, network, technology);
    if (followed) followed->finish();
    if (waveform) waveform->finish(result.cycles);
    return result;
}

}  // namespace weft

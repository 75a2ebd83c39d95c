#include <weft/waveform/fabric_probe.hpp>

#include <fmt/format.h>

#include <map>
#include <utility>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/network.hpp>
#include <weft/fabric/process.hpp>
#include <weft/waveform/signal_list.hpp>

namespace weft {
namespace {

std::vector<bool> chosen_routers(const Topology& topology, const std::vector<RouterId>& routers) {
    std::vector<bool> chosen(topology.routers.size(), routers.empty());
    for (const RouterId router : routers) {
        if (router >= chosen.size()) {
            throw InputError{fmt::format("the waveform asks for router {}, but {} has routers 0 to {}",
                                         router, topology.name, chosen.size() - 1)};
        }
        chosen[router] = true;
    }
    return chosen;
}

/// Routers, then links, then interfaces, each in numerical order.
auto order_of(std::string_view scope) {
    const std::size_t own_name = scope.rfind('.') + 1;
    return std::tuple{scope.substr(0, own_name), -scope[own_name], scope.size(), scope};
}

std::vector<FabricProbe::Signal> by_module(const std::vector<FabricProbe::Signal>& signals) {
    std::map<decltype(order_of("")), std::vector<FabricProbe::Signal>> modules;
    for (const FabricProbe::Signal& signal : signals) modules[order_of(signal.scope)].push_back(signal);
    std::vector<FabricProbe::Signal> sorted;
    for (auto& [order, own] : modules) std::ranges::move(own, std::back_inserter(sorted));
    return sorted;
}

std::size_t links_in(const Topology& topology) {
    return topology.channels.size() + 2 * topology.terminals.size();
}

}  // namespace

FabricProbe::FabricProbe(const sc_core::sc_module_name& name, Network& network,
                         const std::vector<RouterId>& routers)
    : FabricProbe{name, network.fabrics(), routers} {}

FabricProbe::FabricProbe(const sc_core::sc_module_name& name, const std::vector<Fabric*>& fabrics,
                         const std::vector<RouterId>& routers)
    : sc_module{name},
      sampler_{std::make_unique<Sampler>(fabrics.size() * links_in(fabrics.front()->topology()))} {
    const std::vector<bool> chosen = chosen_routers(fabrics.front()->topology(), routers);
    // A flit may move on between clock edges. After a delta, one sample serves that and an edge alike.
    spawn_method("follow_links", change_, [this] { changed_.notify(sc_core::SC_ZERO_TIME); });
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.dont_initialize();
    options.set_sensitivity(&changed_);
    for (Fabric* fabric : fabrics) {
        list_signals(*fabric, chosen, *sampler_, signals_);
        for (const auto& domain : fabric->clocks().domains()) options.set_sensitivity(&domain->settled());
    }
    sc_core::sc_spawn([this] { sample(); }, "sample", &options);
    signals_ = by_module(signals_);
    for (Signal& signal : signals_) signal.value = sampler_->values().data() + signal.slot;
}

FabricProbe::~FabricProbe() = default;

void FabricProbe::trace(sc_core::sc_trace_file* file) const {
    add_to(file);
    resume();
}

void FabricProbe::add_to(sc_core::sc_trace_file* file) const {
    for (const Signal& signal : signals_) {
        sc_core::sc_trace(file, *signal.value, signal.scope + "." + signal.name, signal.width);
    }
}

void FabricProbe::resume() const {
    tracing_ = true;
    sampler_->look_everywhere();
    sample();
}

void FabricProbe::pause() {
    if (std::exchange(tracing_, false)) report_changes();
}

void FabricProbe::sample() const {
    if (!tracing_) return;
    const Ticks now = sc_core::sc_time_stamp().value();
    if (now != sampled_) report_changes();
    sampled_ = now;
    const Ticks next_change = sampler_->sample(now);
    if (next_change != never) change_.notify(sc_core::sc_time::from_value(next_change - now));
}

void FabricProbe::report_changes() const {
    SignalValues& values = sampler_->values();
    if (listener_ && values.first_change() != values.end_of_changes()) listener_(sampled_, values);
    values.forget_changes();
}

}  // namespace weft

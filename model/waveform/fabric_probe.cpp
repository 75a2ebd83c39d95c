#include <weft/waveform/fabric_probe.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/network.hpp>
#include <weft/fabric/process.hpp>
#include <weft/waveform/link_probe.hpp>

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

}  // namespace

FabricProbe::FabricProbe(const sc_core::sc_module_name& name, Network& network,
                         const std::vector<RouterId>& routers)
    : FabricProbe{name, network.fabrics(), routers} {}

FabricProbe::FabricProbe(const sc_core::sc_module_name& name, const std::vector<Fabric*>& fabrics,
                         const std::vector<RouterId>& routers)
    : sc_module{name} {
    const std::vector<bool> chosen = chosen_routers(fabrics.front()->topology(), routers);
    const auto update = [this] {
        if (tracing_) sample();
    };
    spawn_method("follow_links", change_, update);
    for (Fabric* fabric : fabrics) {
        add_fabric(*fabric, chosen);
        for (const auto& domain : fabric->clocks().domains()) {
            spawn_method(sc_core::sc_gen_unique_name("follow_clock"), domain->settled(), update);
        }
    }
}

void FabricProbe::add_fabric(Fabric& fabric, const std::vector<bool>& chosen) {
    fabric_ = &fabric;
    vcs_ = static_cast<int>(fabric.context().port_vcs);
    count_width_ = static_cast<int>(std::bit_width(fabric.context().lane_flits));
    const Topology& topology = fabric.topology();
    const auto add_router_input = [&](Port port, Link& link) {
        if (!chosen[port.router]) return;
        const Router& router = fabric.router(port.router);
        add_input(router.name(), fmt::format("in{}", port.index), link, router.inputs(), port.index);
    };
    const auto add_router_output = [&](Port port, Link& link) {
        if (!chosen[port.router]) return;
        const Router& router = fabric.router(port.router);
        add_output(router.name(), fmt::format("out{}", port.index), link, router.outputs(), port.index);
    };

    for (std::size_t channel = 0; channel < topology.channels.size(); ++channel) {
        add_router_output(topology.channels[channel].from, fabric.channel_link(channel));
        add_router_input(topology.channels[channel].to, fabric.channel_link(channel));
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        add_router_input(terminal.injection, fabric.injection_link(node));
        add_router_output(terminal.ejection, fabric.ejection_link(node));
        if (!chosen[terminal.injection.router] && !chosen[terminal.ejection.router]) continue;
        const NetworkInterface& interface = fabric.interface(node);
        add_output(interface.name(), "out", fabric.injection_link(node), interface.outputs(), 0);
        add_input(interface.name(), "in", fabric.ejection_link(node), interface.inputs(), 0);
    }
    for (RouterId id = 0; id < chosen.size(); ++id) {
        if (chosen[id]) add_gauges(fabric.router(id).name(), fabric.router(id).gauges());
    }
}

FabricProbe::~FabricProbe() = default;

void FabricProbe::trace(sc_core::sc_trace_file* file) const {
    add_to(file);
    resume();
}

void FabricProbe::resume() const {
    tracing_ = true;
    sample();
}

void FabricProbe::add_to(sc_core::sc_trace_file* file) const {
    for (const Signal& signal : signals_) {
        sc_core::sc_trace(file, *signal.value, signal.scope + "." + signal.name, signal.width);
    }
}

LinkProbe& FabricProbe::probe_of(Link& link) {
    auto& probe = links_[&link];
    if (!probe) {
        probe = std::make_unique<LinkProbe>(link, fabric_->context().packets);
        add_flit(link.name(), "", probe->on_wire);
        signals_.push_back({link.name(), "credit", vcs_, Radix::binary, &probe->credit});
        add_gauges(link.name(), link.gauges());
    }
    return *probe;
}

void FabricProbe::add_input(const std::string& scope, const std::string& port, Link& link,
                            const InputBuffers& buffers, unsigned index) {
    const LinkProbe& probe = probe_of(link);
    add_flit(scope, port + "_", probe.arrived);
    // A flit that is granted its way out frees its slot, so the grant and the credit are one event.
    signals_.push_back({scope, port + "_grant", vcs_, Radix::binary, &probe.credit});
    for (int vc = 0; vc < vcs_; ++vc) {
        add_mirror({scope, fmt::format("{}_fill{}", port, vc), count_width_, Radix::decimal, nullptr},
                   [&buffers, lane = index * vcs_ + vc] { return buffers.fill(lane); });
    }
}

void FabricProbe::add_output(const std::string& scope, const std::string& port, Link& link,
                             const OutputVcs& vcs, unsigned index) {
    add_flit(scope, port + "_", probe_of(link).sent);
    add_mirror({scope, port + "_vc_grant", vcs_, Radix::binary, nullptr},
               [&vcs, index] { return vcs.held(index); });
    for (int vc = 0; vc < vcs_; ++vc) {
        add_mirror({scope, fmt::format("{}_credits{}", port, vc), count_width_, Radix::decimal, nullptr},
                   [&vcs, index, vc] { return vcs.credits(index, vc); });
    }
}

void FabricProbe::add_flit(const std::string& scope, const std::string& prefix, const FlitSignals& flit) {
    const int vc_width = std::max(1, static_cast<int>(std::bit_width(vcs_ - 1U)));
    signals_.push_back({scope, prefix + "valid", 1, Radix::binary, &flit.valid});
    signals_.push_back({scope, prefix + "kind", 8, Radix::letter, &flit.kind});
    signals_.push_back({scope, prefix + "packet", 48, Radix::decimal, &flit.packet});
    signals_.push_back({scope, prefix + "vc", vc_width, Radix::decimal, &flit.vc});
}

void FabricProbe::add_mirror(Signal signal, std::function<std::uint64_t()> read) {
    signal.value = &mirrors_.emplace_back(Mirror{std::move(read)}).value;
    signals_.push_back(std::move(signal));
}

void FabricProbe::add_gauges(const std::string& scope, std::vector<Gauge> gauges) {
    for (Gauge& gauge : gauges) {
        add_mirror({scope, gauge.name, gauge.width, gauge.is_mask ? Radix::binary : Radix::decimal, nullptr},
                   std::move(gauge.read));
    }
}

void FabricProbe::sample() const {
    const Ticks now = sc_core::sc_time_stamp().value();
    Ticks next_change = never;
    for (const auto& [link, probe] : links_) next_change = std::min(next_change, probe->sample(now));
    if (next_change != never) change_.notify(sc_core::sc_time::from_value(next_change - now));
    for (Mirror& mirror : mirrors_) mirror.value = mirror.read();
}

}  // namespace weft

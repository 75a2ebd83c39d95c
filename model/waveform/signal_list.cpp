#include <weft/waveform/signal_list.hpp>

#include <fmt/format.h>

#include <map>

#include <weft/fabric/fabric.hpp>

namespace weft {
namespace {

using Radix = FabricProbe::Radix;
using Slot = SignalValues::Slot;

/// Gives the slots of a fabric's ports and links their names.
class Lister {
public:
    Lister(Fabric& fabric, Sampler& sampler, std::vector<FabricProbe::Signal>& signals)
        : context_{fabric.context()},
          vcs_{static_cast<int>(context_.port_vcs)},
          count_width_{static_cast<int>(std::bit_width(context_.lane_flits))},
          sampler_{sampler},
          signals_{signals} {}

    template <class Module>
    void add_input(const Module& module, const std::string& port, Link& link, unsigned index) {
        LinkProbe& probe = probe_of(link);
        const Slot first =
            sampler_.add_input(probe, number_of(module), module.inputs(), index, context_.port_vcs);
        add_flit(module, port + "_", first);
        // A flit that is granted its way out frees its slot, so the grant and the credit are one event.
        add(module, port + "_grant", vcs_, Radix::binary, probe.wire + LinkProbe::credit);
        add_counts(module, port + "_fill", first + Sampler::first_fill);
    }

    template <class Module>
    void add_output(const Module& module, const std::string& port, Link& link, unsigned index) {
        const Slot first = sampler_.add_output(probe_of(link), number_of(module), module.outputs(), index,
                                               context_.port_vcs);
        add_flit(module, port + "_", first);
        add(module, port + "_vc_grant", vcs_, Radix::binary, first + Sampler::held);
        add_counts(module, port + "_credits", first + Sampler::first_credits);
    }

    void add_state(const Router& router) {
        if (add_gauges(router, router.gauges())) sampler_.always_look_at(number_of(router));
    }

private:
    Sampler::Module number_of(const sc_core::sc_module& module) {
        const auto [entry, is_new] = numbers_.try_emplace(&module);
        if (is_new) entry->second = sampler_.add_module();
        return entry->second;
    }

    LinkProbe& probe_of(Link& link) {
        LinkProbe*& probe = probes_[&link];
        if (probe != nullptr) return *probe;
        probe = &sampler_.add_link(link, context_.packets);
        add_flit(link, "", probe->wire);
        add(link, "credit", vcs_, Radix::binary, probe->wire + LinkProbe::credit);
        if (add_gauges(link, link.gauges())) sampler_.always_look_at(*probe);
        return *probe;
    }

    void add(const sc_core::sc_module& module, std::string name, int width, Radix radix, Slot slot) {
        signals_.push_back({module.name(), std::move(name), width, radix, nullptr, slot});
    }

    void add_flit(const sc_core::sc_module& module, const std::string& prefix, Slot first) {
        const int vc_width = std::max(1, static_cast<int>(std::bit_width(vcs_ - 1U)));
        add(module, prefix + "valid", 1, Radix::binary, first + Timeline::valid);
        add(module, prefix + "kind", 8, Radix::letter, first + Timeline::kind);
        add(module, prefix + "packet", Timeline::packet_bits, Radix::decimal, first + Timeline::packet);
        add(module, prefix + "vc", vc_width, Radix::decimal, first + Timeline::vc);
    }

    void add_counts(const sc_core::sc_module& module, const std::string& prefix, Slot first) {
        for (int vc = 0; vc < vcs_; ++vc)
            add(module, fmt::format("{}{}", prefix, vc), count_width_, Radix::decimal, first + vc);
    }

    /// Returns whether there are any.
    bool add_gauges(const sc_core::sc_module& module, std::vector<Gauge> gauges) {
        for (Gauge& gauge : gauges) {
            add(module, gauge.name, gauge.width, gauge.is_mask ? Radix::binary : Radix::decimal,
                sampler_.add_gauge(std::move(gauge.read)));
        }
        return !gauges.empty();
    }

    const RouterContext& context_;
    int vcs_;
    int count_width_;
    Sampler& sampler_;
    std::vector<FabricProbe::Signal>& signals_;
    std::map<const sc_core::sc_module*, Sampler::Module> numbers_;
    std::map<const Link*, LinkProbe*> probes_;
};

}  // namespace

void list_signals(Fabric& fabric, const std::vector<bool>& chosen, Sampler& sampler,
                  std::vector<FabricProbe::Signal>& signals) {
    Lister lister{fabric, sampler, signals};
    const Topology& topology = fabric.topology();
    const auto add_router_input = [&](Port port, Link& link) {
        if (chosen[port.router])
            lister.add_input(fabric.router(port.router), fmt::format("in{}", port.index), link, port.index);
    };
    const auto add_router_output = [&](Port port, Link& link) {
        if (chosen[port.router])
            lister.add_output(fabric.router(port.router), fmt::format("out{}", port.index), link, port.index);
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
        lister.add_output(fabric.interface(node), "out", fabric.injection_link(node), 0);
        lister.add_input(fabric.interface(node), "in", fabric.ejection_link(node), 0);
    }
    for (RouterId id = 0; id < chosen.size(); ++id) {
        if (chosen[id]) lister.add_state(fabric.router(id));
    }
}

}  // namespace weft

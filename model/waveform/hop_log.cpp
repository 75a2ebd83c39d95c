#include <weft/waveform/hop_log.hpp>

#include <algorithm>

#include <weft/fabric/fabric.hpp>
#include <weft/fabric/network.hpp>
#include <weft/router/circuit_lanes.hpp>
#include <weft/waveform/link_probe.hpp>

namespace weft {

class HopLog::Watcher final : public LinkObserver {
public:
    Watcher(const HopLog& log, Fabric& fabric, Link& link, std::string name, unsigned latency)
        : log_{log},
          packets_{fabric.context().packets},
          clock_{fabric.clocks().reference()},
          name_{std::move(name)},
          latency_{latency},
          carries_circuits_{fabric.context().spec.flow.control == FlowControl::circuit} {
        link.observe(*this);
    }

    std::vector<LinkCrossing> crossings;

private:
    void flit_sent(unsigned vc, Flit flit, const Passage& passage) override {
        const Packet& packet = packets_[flit.packet];
        const bool is_control = carries_circuits_ && vc != circuit::data;
        if (!is_control || vc == circuit::probe) last_packet_ = packet.id;
        if (!is_followed()) return;
        const char control = vc == circuit::probe ? 'P' : 'X';
        crossings.push_back({last_packet_, name_, is_control ? control : kind_of(flit, packet),
                             is_control ? 0 : packet.flits - 1 - flit.behind, vc,
                             clock_.cycle_from(passage.on_wire.begin),
                             clock_.cycle_from(passage.arrived.begin)});
    }

    void credit_sent(unsigned wire, TimeSpan sent) override {
        if (!carries_circuits_ || !is_followed()) return;
        const Cycle enters = clock_.cycle_from(sent.begin) + LinkTiming::output_register;
        crossings.push_back({last_packet_, name_, "ARW"[wire], 0, wire, enters, enters + latency_});
    }

    [[nodiscard]] bool is_followed() const { return std::ranges::binary_search(log_.packets_, last_packet_); }

    const HopLog& log_;
    const PacketTable& packets_;
    Timebase clock_;
    std::string name_;
    unsigned latency_;
    bool carries_circuits_;
    std::uint64_t last_packet_ = 0;  ///< A circuit's signals belong to it.
};

HopLog::HopLog(Network& network, std::vector<std::uint64_t> packets) : packets_{std::move(packets)} {
    std::ranges::sort(packets_);
    const Topology& topology = network.topology();
    const std::size_t prefix = std::string{network.name()}.size() + 1;
    for (Fabric* fabric : network.fabrics()) {
        const auto watch = [&](Link& link, unsigned latency) {
            watchers_.push_back(
                std::make_unique<Watcher>(*this, *fabric, link, link.name() + prefix, latency));
        };
        for (std::size_t i = 0; i < topology.channels.size(); ++i)
            watch(fabric->channel_link(i), topology.channels[i].latency);
        for (NodeId node = 0; node < topology.nodes(); ++node) {
            watch(fabric->injection_link(node), topology.terminals[node].latency);
            watch(fabric->ejection_link(node), topology.terminals[node].latency);
        }
    }
}

HopLog::~HopLog() = default;

std::vector<LinkCrossing> HopLog::crossings() const {
    std::vector<LinkCrossing> all;
    for (const auto& watcher : watchers_)
        all.insert(all.end(), watcher->crossings.begin(), watcher->crossings.end());
    std::ranges::stable_sort(all, {}, [](const LinkCrossing& each) {
        return std::tie(each.enters, each.packet, each.flit, each.kind);
    });
    return all;
}

}  // namespace weft

#include <weft/fabric/network.hpp>

#include <algorithm>
#include <numeric>

#include <weft/analysis/deadlock.hpp>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/fast_level.hpp>
#include <weft/fabric/planes.hpp>
#include <weft/fast/scope.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {
namespace {

NetworkSpec validated(NetworkSpec spec, const std::vector<const sc_core::sc_clock*>& clocks) {
    if (!clocks.empty()) spec.clock_hertz = 1 / clocks.front()->period().to_seconds();
    network_settings(spec).validate();
    const bool all_buffered =
        is_buffered(spec.flow.control) && std::ranges::all_of(spec.flow.planes, is_buffered);
    if (!all_buffered && (spec.arbitration > Arbitration::age || !spec.first_vcs.empty())) {
        throw InputError{
            std::string{spec.first_vcs.empty() ? "this network.arbitration" : "network.first_vcs"} +
            " needs routers with virtual channels; leave it out, or use wormhole flow control"};
    }
    if (spec.arbitration != Arbitration::age && spec.priority_step != NetworkSpec{}.priority_step) {
        throw InputError{
            "network.priority_step has no effect without priorities; leave it out, or set "
            "network.arbitration: age"};
    }
    return spec;
}

PacketLimit shortest_limit(const NetworkSpec& spec, const Topology& topology) {
    PacketLimit shortest = packet_limit(plane_spec(spec, 0), topology);
    for (std::size_t plane = 1; plane < spec.flow.planes.size(); ++plane) {
        PacketLimit limit = packet_limit(plane_spec(spec, plane), topology);
        if (limit.flits < shortest.flits) shortest = std::move(limit);
    }
    return shortest;
}

}  // namespace

Network::Network(const sc_core::sc_module_name& name, NetworkSpec spec, unsigned virtual_networks)
    : Network{name, std::move(spec), std::nullopt, {}, virtual_networks} {}

Network::Network(const sc_core::sc_module_name& name, NetworkSpec spec,
                 std::vector<const sc_core::sc_clock*> clocks, unsigned virtual_networks)
    : Network{name, std::move(spec), std::nullopt, std::move(clocks), virtual_networks} {}

Network::Network(const sc_core::sc_module_name& name, NetworkSpec spec, Topology topology,
                 unsigned virtual_networks)
    : Network{name, std::move(spec), std::move(topology), {}, virtual_networks} {}

Network::Network(const sc_core::sc_module_name& name, NetworkSpec spec, std::optional<Topology> own_topology,
                 std::vector<const sc_core::sc_clock*> clocks, unsigned virtual_networks)
    : sc_module{name},
      virtual_networks_{virtual_networks},
      spec_{validated(std::move(spec), clocks)},
      first_plane_{plane_spec(spec_, 0)},
      topology_{own_topology ? std::move(*own_topology) : make_topology(spec_)},
      routing_{make_routing(topology_, spec_)},
      mechanism_{make_mechanism(first_plane_, topology_, *routing_)},
      longest_packet_{shortest_limit(spec_, topology_)},
      period_{1 / spec_.clock_hertz, sc_core::SC_SEC} {
    if (own_topology || needs_proof(topology_, spec_)) prove_before_run(topology_, *routing_, spec_);
    if (spec_.timing == Timing::fast) {
        require_fast_scope(spec_, topology_, *routing_);
        auto fast = std::make_unique<FastLevel>(spec_, topology_, *routing_, period_, virtual_networks);
        fast_level_ = fast.get();
        level_ = std::move(fast);
    } else if (spec_.flow.planes.empty()) {
        auto fabric = std::make_unique<Fabric>(spec_, topology_, *routing_, *mechanism_, virtual_networks,
                                               std::move(clocks));
        fabrics_ = {fabric.get()};
        level_ = std::move(fabric);
    } else {
        auto planes = std::make_unique<Planes>(spec_, topology_, *routing_, virtual_networks, clocks);
        fabrics_ = planes->fabrics();
        level_ = std::move(planes);
    }
}

Network::~Network() = default;

Cycle Network::unhindered_latency(unsigned hops, unsigned flits) const {
    std::vector<Cycle> slowest;
    for (const Channel& channel : topology_.channels) slowest.push_back(channel.latency);
    std::ranges::sort(slowest, std::greater{});
    slowest.resize(hops, spec_.link_latency);
    const Cycle terminal = std::ranges::max(topology_.terminals, {}, &Terminal::latency).latency;
    const Cycle links = std::accumulate(slowest.begin(), slowest.end(), 2 * terminal);
    return mechanism_->latency({hops, flits, links});
}

Cycle Network::reserve(Packet& packet) {
    if (fast_level_ == nullptr) throw InputError{"network.timing: only fast timing takes reservations"};
    if (std::max(packet.source, packet.destination) >= topology_.nodes() || packet.flits == 0) {
        throw InputError{"a reservation needs at least one flit, and two nodes of " + topology_.name};
    }
    return fast_level_->reserve(packet);
}

bool Network::is_optimistic() const {
    return fast_level_ != nullptr && fast_level_->near_saturation();
}

const std::vector<Fabric*>& Network::fabrics() {
    if (fast_level_ != nullptr) {
        throw InputError{
            "network.timing: fast timing has no flits for a waveform (--vcd) or a hop log; use timing: "
            "cycle"};
    }
    return fabrics_;
}

}  // namespace weft

#pragma once

#include <memory>
#include <optional>
#include <systemc>

#include <weft/config/network_spec.hpp>
#include <weft/fabric/level.hpp>
#include <weft/router/packet_limit.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

class Fabric;
class FastLevel;
class Interconnect;
class Mechanism;
class Routing;

/// A network on chip. Throws InputError for a spec that cannot work.
class Network : public sc_core::sc_module {
public:
    /// Requests, responses and messages each travel in their own virtual network.
    static constexpr unsigned default_virtual_networks = 3;

    Network(const sc_core::sc_module_name& name, NetworkSpec spec,
            unsigned virtual_networks = default_virtual_networks);

    /// Runs on the user's clocks. The first takes the place of `spec.clock_hertz`, and each other drives the
    /// parts that `spec.domains` gives its frequency.
    Network(const sc_core::sc_module_name& name, NetworkSpec spec,
            std::vector<const sc_core::sc_clock*> clocks,
            unsigned virtual_networks = default_virtual_networks);

    /// With a topology of the user's in place of `spec.topology`, or one with routings of the user's. Its
    /// routes are proved first.
    Network(const sc_core::sc_module_name& name, NetworkSpec spec, Topology topology,
            unsigned virtual_networks = default_virtual_networks);
    ~Network() override;

    [[nodiscard]] const NetworkSpec& spec() const { return spec_; }
    [[nodiscard]] const Topology& topology() const { return topology_; }
    [[nodiscard]] const sc_core::sc_time& period() const { return period_; }
    [[nodiscard]] unsigned virtual_networks() const { return virtual_networks_; }

    /// Cycles from creation to arrival for a packet that meets no other and never waits for a credit.
    /// Where links differ, it takes the slowest.
    [[nodiscard]] Cycle unhindered_latency(unsigned hops, unsigned flits) const;

    /// Senders must keep to it.
    [[nodiscard]] const PacketLimit& longest_packet() const { return longest_packet_; }

    /// Where packets go in and come out.
    Level& level() { return *level_; }

    /// With fast timing only: books the trip of a packet whose created, source, destination and flits are
    /// set, fills in the rest and returns the cycle of its arrival. No event is used and no sink is called.
    /// Calls may come in any order of `created`, from the present cycle on.
    Cycle reserve(Packet& packet);

    /// Whether timing is fast and the load so far near saturation, where real latency is higher.
    [[nodiscard]] bool is_optimistic() const;

    /// The routers, links and interfaces. Throws InputError with fast timing, which has none.
    Fabric& fabric() { return *fabrics().front(); }

    /// Those of each of `network.planes`, or the only ones.
    const std::vector<Fabric*>& fabrics();

private:
    friend class Interconnect;

    Network(const sc_core::sc_module_name& name, NetworkSpec spec, std::optional<Topology> own_topology,
            std::vector<const sc_core::sc_clock*> clocks, unsigned virtual_networks);

    unsigned virtual_networks_;
    NetworkSpec spec_;
    NetworkSpec first_plane_;  ///< What `mechanism_` is made for.
    Topology topology_;
    std::unique_ptr<Routing> routing_;
    std::unique_ptr<Mechanism> mechanism_;
    PacketLimit longest_packet_;
    sc_core::sc_time period_;
    std::unique_ptr<Level> level_;
    std::vector<Fabric*> fabrics_;
    FastLevel* fast_level_ = nullptr;
    std::shared_ptr<Interconnect> interconnect_;  ///< Made by the first TLM interface or message port.
};

}  // namespace weft

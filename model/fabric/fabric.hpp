#pragma once

#include <memory>
#include <vector>

#include <weft/fabric/clock_tree.hpp>
#include <weft/fabric/level.hpp>
#include <weft/fabric/link.hpp>
#include <weft/fabric/mechanism.hpp>
#include <weft/fabric/network_interface.hpp>
#include <weft/fabric/router.hpp>
#include <weft/topology/domains.hpp>

namespace weft {

class Resender;

/// The cycle-accurate level: a module for each router, link and node of a topology, bound together.
class Fabric final : public Level {
public:
    Fabric(const NetworkSpec& spec, const Topology& topology, const Routing& routing, Mechanism& mechanism,
           unsigned virtual_networks, std::vector<const sc_core::sc_clock*> user_clocks);
    ~Fabric() override;

    [[nodiscard]] Cycle upcoming_cycle() const override;
    void send(const Packet& packet) override { interfaces_[packet.source]->send(packet); }
    void attach(NodeId node, PacketSource& source) override { interfaces_[node]->attach(source); }
    void resume(NodeId node) override { interfaces_[node]->resume(); }
    void run_until(Cycle cycle) override;
    [[nodiscard]] Cycle oldest_packet() const override;
    [[nodiscard]] std::size_t packets_inside() const override { return context_.packets.size(); }
    [[nodiscard]] std::vector<std::string> blockage() override;
    [[nodiscard]] FlitCounts flit_counts() const override;

    /// Whether nothing is under way.
    [[nodiscard]] bool at_rest();

    ClockTree& clocks() { return tree_; }
    [[nodiscard]] const Topology& topology() const { return topology_; }
    void watch(FlitWatcher& watcher) { context_.watcher = &watcher; }

    [[nodiscard]] const RouterContext& context() const { return context_; }
    [[nodiscard]] const Router& router(RouterId id) const { return *routers_[id]; }
    [[nodiscard]] const NetworkInterface& interface(NodeId node) const { return *interfaces_[node]; }
    Link& channel_link(std::size_t channel) { return *links_[channel]; }
    Link& injection_link(NodeId node) { return *links_[topology_.channels.size() + std::size_t{2} * node]; }
    Link& ejection_link(NodeId node) {
        return *links_[topology_.channels.size() + std::size_t{2} * node + 1];
    }

private:
    struct LinkPlan {
        ClockDomain& sender;
        const ClockDomain& wire;
        ClockDomain& receiver;
        unsigned latency;
        unsigned phits = 1;
    };

    void require_common_time() const;
    void require_concurrency() const;
    ClockDomain& domain_of_router(RouterId id);
    ClockDomain& domain_of_node(NodeId node);
    void add_routers(Mechanism& mechanism);
    void add_links();
    void add_resender();
    void add_link(const std::string& name, FlitInitiatorSocket& from, FlitTargetSocket& to,
                  const LinkPlan& plan);

    const Topology& topology_;
    RouterContext context_;
    std::unique_ptr<CongestionMap> congestion_;
    Clocks clocks_;
    ClockTree tree_;
    std::vector<std::unique_ptr<Router>> routers_;
    std::vector<std::unique_ptr<NetworkInterface>> interfaces_;
    std::vector<std::unique_ptr<Link>> links_;  ///< The channels', then each node's way in and way out.
    std::unique_ptr<Resender> resender_;        ///< Only with resending from end to end.
};

}  // namespace weft

#pragma once

#include <memory>
#include <systemc>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/fabric/level.hpp>

namespace weft {

class Fabric;
class Routing;
struct Topology;

/// The spec of one physical network: without the settings that it ignores and another honours. Throws
/// InputError if the planes and their classes do not fit together.
NetworkSpec plane_spec(const NetworkSpec& spec, std::size_t plane);

/// Several physical networks of one topology. A packet's traffic class chooses among them.
class Planes final : public Level {
public:
    Planes(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
           unsigned virtual_networks, const std::vector<const sc_core::sc_clock*>& user_clocks);
    ~Planes() override;

    [[nodiscard]] Cycle upcoming_cycle() const override;
    void send(const Packet& packet) override;
    void attach(NodeId node, PacketSource& source) override;
    void resume(NodeId node) override;
    void run_until(Cycle cycle) override;
    [[nodiscard]] Cycle oldest_packet() const override;
    [[nodiscard]] std::size_t packets_inside() const override;
    [[nodiscard]] std::vector<std::string> blockage() override;

    /// Summed over the planes.
    [[nodiscard]] FlitCounts flit_counts() const override;

    [[nodiscard]] const std::vector<Fabric*>& fabrics() const { return fabrics_; }

private:
    struct Plane;

    std::vector<std::unique_ptr<Plane>> planes_;
    std::vector<Fabric*> fabrics_;
    std::vector<Fabric*> by_class_;
};

}  // namespace weft

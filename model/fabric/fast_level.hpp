#pragma once

#include <systemc>

#include <weft/fabric/level.hpp>
#include <weft/fast/courier.hpp>

namespace weft {

/// The fast level in SystemC's time. reserve() needs no event. Packets that are sent need one for each
/// cycle in which any starts or arrives, and none while run_until() has the simulation to itself.
class FastLevel final : public Level {
public:
    FastLevel(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
              const sc_core::sc_time& period, unsigned virtual_networks);

    Cycle reserve(Packet& packet);
    [[nodiscard]] bool near_saturation() const { return reservations_.near_saturation(); }

    [[nodiscard]] Cycle upcoming_cycle() const override;
    void send(const Packet& packet) override;
    void attach(NodeId node, PacketSource& source) override;
    void resume(NodeId node) override;
    void run_until(Cycle cycle) override;
    [[nodiscard]] Cycle oldest_packet() const override { return courier_.oldest_packet(); }
    [[nodiscard]] std::size_t packets_inside() const override { return courier_.packets_inside(); }
    [[nodiscard]] std::vector<std::string> blockage() override;
    [[nodiscard]] FlitCounts flit_counts() const override;

private:
    void run_before(Cycle end);
    void heed_caller();
    void set_alarm();

    Timebase clock_;
    Reservations reservations_;
    Courier courier_;
    sc_core::sc_event alarm_{"alarm"};
    Cycle first_unrun_ = 0;
    Cycle no_alarm_from_ = never;
    bool serves_processes_ = false;
};

}  // namespace weft

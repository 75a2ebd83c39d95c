#pragma once

#include <systemc>

#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/cycle_map.hpp>
#include <weft/fabric/ports.hpp>
#include <weft/router/router_context.hpp>

namespace weft {

/// An interface's place in its network.
struct InterfaceSite {
    NodeId node;
    RouterContext& context;
    ClockDomain& clock;
    CycleMap cycles;
};

/// Joins a node to a router of any kind.
class NetworkInterface : public sc_core::sc_module, public Arena::Resident {
public:
    FlitTargetSocket& in() { return ports_.input(0); }
    FlitInitiatorSocket& out() { return ports_.output(0); }

    virtual void send(const Packet& packet) = 0;
    virtual void attach(PacketSource& source) = 0;
    virtual void resume() = 0;

    [[nodiscard]] virtual const InputBuffers& inputs() const = 0;
    [[nodiscard]] virtual const OutputVcs& outputs() const = 0;

    /// The creation cycle of the oldest packet that has not begun to leave, or `never`.
    [[nodiscard]] virtual Cycle oldest_waiting() const = 0;

protected:
    NetworkInterface(const sc_core::sc_module_name& name, const InterfaceSite& site)
        : sc_module{name}, ports_{site.clock.scheduler(), 1, 1, site.context.arena} {}

    Ports& ports() { return ports_; }

private:
    void start_of_simulation() override { ports_.find_shortcuts(); }

    Ports ports_;
};

/// An interface with a clocked process for each direction: classes like Injector and Ejector.
template <class Sending, class Receiving>
class InterfaceOf final : public NetworkInterface {
public:
    InterfaceOf(const sc_core::sc_module_name& name, const InterfaceSite& site)
        : NetworkInterface{name, site},
          injector_{site.node, site.context, site.clock, site.cycles, ports()},
          ejector_{site.context, site.clock, site.cycles, ports()} {
        ports().add_input(0, "in", ejector_.inputs(), site.context.port_vcs, ejector_.id());
        ports().add_output(0, "out", injector_.outputs(), 0);
    }

    void send(const Packet& packet) override { injector_.send(packet); }
    void attach(PacketSource& source) override { injector_.attach(source); }
    void resume() override { ejector_.resume(); }

    [[nodiscard]] const InputBuffers& inputs() const override { return ejector_.inputs(); }
    [[nodiscard]] const OutputVcs& outputs() const override { return injector_.outputs(); }
    [[nodiscard]] Cycle oldest_waiting() const override { return injector_.oldest_waiting(); }

private:
    Sending injector_;
    Receiving ejector_;
};

}  // namespace weft

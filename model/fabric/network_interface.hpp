#pragma once

#include <systemc>

#include <weft/fabric/ejector.hpp>
#include <weft/fabric/injector.hpp>

namespace weft {

/// Joins a node to its router, with a clocked process for each direction.
class NetworkInterface final : public sc_core::sc_module {
public:
    NetworkInterface(const sc_core::sc_module_name& name, NodeId node, RouterContext& context,
                     ClockDomain& clock, Timebase network_clock)
        : sc_module{name},
          ports_{clock.scheduler(), 1, 1, context.arena},
          injector_{node, context, clock, {clock.timebase(), network_clock}, ports_},
          ejector_{context, clock, {clock.timebase(), network_clock}, ports_} {
        ports_.add_input(0, "in", ejector_.inputs(), context.port_vcs, ejector_.id());
        ports_.add_output(0, "out", injector_.outputs(), 0);
    }

    FlitTargetSocket& in() { return ports_.input(0); }
    FlitInitiatorSocket& out() { return ports_.output(0); }

    void send(const Packet& packet) { injector_.send(packet); }
    void attach(PacketSource& source) { injector_.attach(source); }
    void resume() { ejector_.resume(); }

    [[nodiscard]] const InputBuffers& inputs() const { return ejector_.inputs(); }
    [[nodiscard]] const OutputVcs& outputs() const { return injector_.outputs(); }
    [[nodiscard]] Cycle oldest_waiting() const { return injector_.oldest_waiting(); }

private:
    void start_of_simulation() override { ports_.find_shortcuts(); }

    Ports ports_;
    Injector injector_;
    Ejector ejector_;
};

}  // namespace weft

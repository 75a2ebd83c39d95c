#pragma once

#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/cycle_map.hpp>
#include <weft/fabric/ports.hpp>
#include <weft/router/router_context.hpp>

namespace weft {

/// The receiving half of a network interface: takes one flit a cycle, and hands a packet over with its tail.
class Ejector {
public:
    /// Its buffers are as deep as the routers', or else `least_depth`.
    Ejector(RouterContext& context, ClockDomain& clock, CycleMap cycles, Ports& ports,
            unsigned least_depth = 1);

    void resume();
    bool tick(Cycle now);

    [[nodiscard]] ProcessId id() const { return id_; }
    InputBuffers& inputs() { return inputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }

private:
    bool admit(unsigned vc);

    InputBuffers inputs_;
    Mask admitted_ = 0;  ///< Virtual channels whose packet the sink has agreed to take.
    Mask refused_ = 0;
    Cycle resume_at_ = never;  ///< When the refused are next asked again.
    unsigned next_vc_ = 0;
    Ports& ports_;
    PacketTable& packets_;
    FlitWatcher* const& watcher_;
    ClockDomain& clock_;
    CycleMap cycles_;
    Cycle last_resume_ = 0;
    ProcessId id_;
};

}  // namespace weft

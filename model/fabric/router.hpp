#pragma once

#include <systemc>

#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/ports.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {

/// Which of a router's ports have a link.
struct RouterWiring {
    std::vector<unsigned> inputs;
    std::vector<unsigned> outputs;
};

/// A router as a SystemC module: the pipeline, its clocked process and its sockets.
class Router final : public sc_core::sc_module {
public:
    Router(const sc_core::sc_module_name& name, RouterId id, const RouterShape& shape,
           const RouterWiring& wiring, RouterContext& context, ClockDomain& clock);

    FlitTargetSocket& in(unsigned port) { return ports_.input(port); }
    FlitInitiatorSocket& out(unsigned port) { return ports_.output(port); }
    [[nodiscard]] const VcRouter& pipeline() const { return pipeline_; }

    bool tick(Cycle now) { return pipeline_.step(now, ports_); }

private:
    void start_of_simulation() override { ports_.find_shortcuts(); }

    Ports ports_;
    VcRouter pipeline_;
};

}  // namespace weft

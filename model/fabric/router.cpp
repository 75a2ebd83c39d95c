#include <weft/fabric/router.hpp>

namespace weft {

Router::Router(const sc_core::sc_module_name& name, RouterId id, const RouterShape& shape,
               const RouterWiring& wiring, RouterContext& context, ClockDomain& clock)
    : sc_module{name},
      ports_{clock.scheduler(), shape.inputs, shape.outputs, context.arena},
      pipeline_{id, shape, context} {
    const ProcessId process = clock.attach("tick", *this);
    for (const unsigned port : wiring.inputs) {
        ports_.add_input(port, "in" + std::to_string(port), pipeline_.inputs(), context.port_vcs, process);
    }
    for (const unsigned port : wiring.outputs) {
        ports_.add_output(port, "out" + std::to_string(port), pipeline_.outputs(),
                          context.spec.router.credit_delay);
    }
}

}  // namespace weft

#include <weft/fabric/router.hpp>

namespace weft {

Router::Router(const sc_core::sc_module_name& name, RouterId id, RouterShape shape,
               const RouterWiring& wiring, RouterContext& context, ClockDomain& clock)
    : sc_module{name},
      pipeline_{id, shape, context},
      ports_{clock.scheduler(), clock.attach(*this), shape.inputs, shape.outputs, context.arena} {
    for (const unsigned port : wiring.inputs) {
        ports_.add_input(port, "in" + std::to_string(port), pipeline_.inputs(), context.port_vcs);
    }
    for (const unsigned port : wiring.outputs) {
        ports_.add_output(port, "out" + std::to_string(port), pipeline_.outputs(),
                          context.spec.router.credit_delay);
    }
}

bool Router::tick(Cycle now) {
    return pipeline_.step(now, ports_);
}

}  // namespace weft

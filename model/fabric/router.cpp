#include <weft/fabric/router.hpp>

namespace weft {

Router::Router(const sc_core::sc_module_name& name, const RouterSite& site)
    : sc_module{name},
      ports_{site.clock.scheduler(), site.shape.inputs, site.shape.outputs, site.context.arena} {}

void Router::add_sockets(const RouterSite& site, InputBuffers& inputs, OutputVcs& outputs,
                         ProcessId process) {
    for (const unsigned port : site.wiring.inputs) {
        ports_.add_input(port, "in" + std::to_string(port), inputs, site.context.port_vcs, process);
    }
    for (const unsigned port : site.wiring.outputs) {
        ports_.add_output(port, "out" + std::to_string(port), outputs, site.context.spec.router.credit_delay);
    }
}

}  // namespace weft

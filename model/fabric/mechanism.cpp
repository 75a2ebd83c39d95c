#include <weft/fabric/mechanism.hpp>

#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/router/unbuffered_scope.hpp>

namespace weft {

std::unique_ptr<Mechanism> make_mechanism(const NetworkSpec& spec, const Topology& topology,
                                          const Routing& routing) {
    const FlowControl control = spec.flow.control;
    if (control != FlowControl::minbd) refuse_ignored(spec, {"network.side_buffer"});
    if (control != FlowControl::circuit) refuse_ignored(spec, {"network.circuit_hold"});
    if (spec.flow.throttle.rate == 1 && spec.flow.throttle.threshold != ThrottleSpec{}.threshold)
        throw InputError{"network.throttle.threshold has no effect until network.throttle.rate is below 1"};
    if (!is_buffered(control) || control == FlowControl::handshake) {
        refuse_ignored(spec, {"network.backpressure", "network.shared_buffer", "network.bit_error_rate",
                              "network.resend"});
    }
    if (control == FlowControl::handshake) return make_handshake(spec, topology, routing);
    refuse_ignored(spec, {"network.congestion_threshold"});
    if (!is_buffered(control)) {
        require_unbuffered_scope(spec, topology, routing);
        return control == FlowControl::circuit ? make_circuits() : make_bufferless(spec, topology);
    }
    return make_buffered(spec, topology, routing);
}

}  // namespace weft

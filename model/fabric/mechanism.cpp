#include <weft/fabric/mechanism.hpp>

#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/router/unbuffered_scope.hpp>

namespace weft {

std::unique_ptr<Mechanism> make_mechanism(const NetworkSpec& spec, const Topology& topology,
                                          const Routing& routing) {
    const FlowControl control = spec.flow.control;
    const bool is_handshake = control == FlowControl::handshake;
    std::vector<std::string_view> ignored;
    if (control != FlowControl::minbd) ignored.emplace_back("network.side_buffer");
    if (control != FlowControl::circuit) ignored.emplace_back("network.circuit_hold");
    if (!is_handshake) ignored.emplace_back("network.congestion_threshold");
    if (!is_buffered(control) || is_handshake) {
        ignored.insert(ignored.end(), {"network.backpressure", "network.shared_buffer",
                                       "network.bit_error_rate", "network.resend"});
    }
    refuse_ignored(spec, ignored);
    if (spec.flow.throttle.rate == 1 && spec.flow.throttle.threshold != ThrottleSpec{}.threshold)
        throw InputError{"network.throttle.threshold has no effect until network.throttle.rate is below 1"};
    if (is_handshake) return make_handshake(spec, topology, routing);
    if (!is_buffered(control)) {
        require_unbuffered_scope(spec, topology, routing);
        return control == FlowControl::circuit ? make_circuits() : make_bufferless(spec, topology);
    }
    return make_buffered(spec, topology, routing);
}

}  // namespace weft

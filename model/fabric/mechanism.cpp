#include <weft/fabric/mechanism.hpp>

#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>

namespace weft {

std::unique_ptr<Mechanism> make_mechanism(const NetworkSpec& spec, const Topology& /*topology*/,
                                          const Routing& /*routing*/) {
    if (spec.flow.control == FlowControl::wormhole) return make_wormhole(spec);
    throw InputError{"network.flow_control: " + name_of(spec.flow.control) +
                     " is not available; use wormhole"};
}

}  // namespace weft

#pragma once

#include <functional>
#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

inline constexpr unsigned first_network_bit = 57;

/// What a packet's first state must gain where network.vc_counts gives each virtual network a routing.
constexpr RouteState network_mark(unsigned network) {
    return RouteState{network} << first_network_bit;
}

/// What `make` builds for each virtual network's number of channels. Throws InputError.
std::unique_ptr<Routing> make_by_network(
    const NetworkSpec& spec, const std::function<std::unique_ptr<Routing>(const NetworkSpec&)>& make);

}  // namespace weft

#pragma once

#include <memory>

#include <weft/fabric/router.hpp>
#include <weft/router/packet_limit.hpp>

namespace weft {

/// The buffered router that the network's spec asks for, or nothing if that is the default one.
std::unique_ptr<Router> make_router_variant(const char* name, const RouterSite& site,
                                            const Topology& topology, const PacketLimit& limit);

}  // namespace weft

#pragma once

#include <vector>

#include <weft/allocation/allocator.hpp>
#include <weft/config/network_spec.hpp>
#include <weft/core/arena.hpp>
#include <weft/core/packet_table.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

class CongestionMap;

/// What the routers and interfaces of one network share.
struct RouterContext {
    RouterContext(const NetworkSpec& spec, const Routing& routing, unsigned virtual_networks,
                  unsigned most_ports)
        : spec{spec},
          routing{routing},
          virtual_networks{virtual_networks},
          port_vcs{spec.vcs * virtual_networks},
          bids{most_ports * port_vcs},
          vc_requests(std::size_t{most_ports} * port_vcs),
          switch_requests(std::size_t{most_ports} * port_vcs + 1) {}

    const NetworkSpec& spec;
    const Routing& routing;
    unsigned virtual_networks;
    unsigned port_vcs;                    ///< Over all virtual networks.
    CongestionMap* congestion = nullptr;  ///< Only where selection looks ahead.
    Cycle first_outage = never;           ///< When the first node goes out of service.
    PacketTable packets;
    Arena arena;

    // Working space within one router's step.
    Hops hops;
    Bids bids;
    std::vector<std::int64_t> precedences;
    std::vector<VcRequest> vc_requests;
    std::vector<SwitchRequest> switch_requests;
};

}  // namespace weft

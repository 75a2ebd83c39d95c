#pragma once

#include <algorithm>
#include <vector>

#include <weft/allocation/allocator.hpp>
#include <weft/config/network_spec.hpp>
#include <weft/core/arena.hpp>
#include <weft/core/packet_table.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

class CongestionMap;
class FlitWatcher;

/// The first virtual channel of each virtual network.
inline std::vector<unsigned> first_vcs_of(const NetworkSpec& spec, unsigned virtual_networks) {
    std::vector<unsigned> firsts = spec.first_vcs;
    while (firsts.size() < virtual_networks) firsts.push_back(firsts.empty() ? 0 : firsts.back() + spec.vcs);
    return firsts;
}

/// Room for the work within one router's step. Each thread needs its own.
struct alignas(cache_line) Workspace {
    explicit Workspace(unsigned most_lanes)
        : bids{most_lanes}, vc_requests(most_lanes), switch_requests(most_lanes + 1) {}

    Hops hops;
    Bids bids;
    std::vector<std::int64_t> precedences;
    std::vector<VcRequest> vc_requests;
    std::vector<SwitchRequest> switch_requests;
};

/// The virtual channels of a port, over all virtual networks.
inline unsigned port_vcs_of(const NetworkSpec& spec, unsigned virtual_networks) {
    std::vector<unsigned> ends = first_vcs_of(spec, virtual_networks);
    for (std::size_t network = 0; network < ends.size(); ++network)
        ends[network] += spec.vc_counts.empty() ? spec.vcs : spec.vc_counts[network];
    return std::ranges::max(ends);
}

/// What the routers and interfaces of one network share.
struct RouterContext {
    RouterContext(const NetworkSpec& spec, const Routing& routing, unsigned virtual_networks,
                  unsigned most_ports, std::size_t routers)
        : spec{spec},
          routing{routing},
          virtual_networks{virtual_networks},
          first_vcs{first_vcs_of(spec, virtual_networks)},
          port_vcs{port_vcs_of(spec, virtual_networks)},
          lane_flits{lane_capacity(spec, port_vcs)},
          routers{routers},
          workspaces(spec.threads, Workspace{most_ports * port_vcs}) {}

    /// The most flits that one virtual channel may hold: its own, and all that its port shares.
    static unsigned lane_capacity(const NetworkSpec& spec, unsigned port_vcs) {
        return spec.buffer + (port_vcs - 1) * spec.links.shared_buffer;
    }

    [[nodiscard]] std::unique_ptr<Matcher> vc_matcher(RouterId id, unsigned inputs, unsigned outputs) const {
        return make_matcher(spec.router.vc_allocator, inputs, outputs, spec.seed, 2 * id);
    }
    [[nodiscard]] std::unique_ptr<Matcher> switch_matcher(RouterId id, unsigned inputs,
                                                          unsigned outputs) const {
        return make_matcher(spec.router.switch_allocator, inputs, outputs, spec.seed, 2 * id + 1);
    }

    /// Each thread has a run of routers.
    [[nodiscard]] unsigned thread_of(RouterId router) const {
        return static_cast<unsigned>(router * workspaces.size() / routers);
    }
    Workspace& workspace_of(RouterId router) { return workspaces[thread_of(router)]; }
    /// For routers that run on one thread only.
    Workspace& workspace() { return workspaces.front(); }

    const NetworkSpec& spec;
    const Routing& routing;
    unsigned virtual_networks;
    std::vector<unsigned> first_vcs;
    unsigned port_vcs;  ///< Over all virtual networks.
    unsigned lane_flits;
    CongestionMap* congestion = nullptr;  ///< Only where selection looks ahead.
    FlitWatcher* watcher = nullptr;
    unsigned nodes = 0;
    Cycle first_outage = never;  ///< When the first node goes out of service.
    PacketTable packets;
    Arena arena;

    std::size_t routers;
    std::vector<Workspace> workspaces;  ///< By thread.
};

}  // namespace weft

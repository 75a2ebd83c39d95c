#pragma once

#include <memory>

#include <weft/core/types.hpp>

namespace weft {

class NetworkInterface;
class Router;
class Routing;
struct InterfaceSite;
struct NetworkSpec;
struct RouterSite;
struct Topology;

/// A packet's trip through an empty network.
struct LoneTrip {
    unsigned hops;
    unsigned flits;
    Cycle links;  ///< The latencies of all its links together, those of its two nodes included.
};

/// A flow control in one network. It makes the routers and interfaces, outlives them, and holds what they
/// share. Its constructor throws InputError for a spec that it cannot honour.
class Mechanism {
public:
    virtual ~Mechanism() = default;

    virtual std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) = 0;
    virtual std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) = 0;

    /// The lanes of each link, where the spec asks for `vcs` virtual channels in all.
    [[nodiscard]] virtual unsigned lanes_per_port(unsigned vcs) const { return vcs; }

    /// Cycles from creation to arrival. Only estimates use it, such as the length of a warm-up.
    [[nodiscard]] virtual Cycle latency(const LoneTrip& trip) const = 0;
};

/// The mechanism that `spec` asks for. It may keep references to all three.
std::unique_ptr<Mechanism> make_mechanism(const NetworkSpec& spec, const Topology& topology,
                                          const Routing& routing);

/// Routers with virtual channels: wormhole, cut-through and store-and-forward.
std::unique_ptr<Mechanism> make_buffered(const NetworkSpec& spec, const Topology& topology,
                                         const Routing& routing);

/// Deflection, MinBD or dropping.
std::unique_ptr<Mechanism> make_bufferless(const NetworkSpec& spec, const Topology& topology);

std::unique_ptr<Mechanism> make_circuits();

/// Routers of one stage, and links on which each flit waits for the acknowledgement of the one before.
std::unique_ptr<Mechanism> make_handshake(const NetworkSpec& spec, const Topology& topology,
                                          const Routing& routing);

}  // namespace weft

#pragma once

#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include <weft/core/packet.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

/// What reaches a node from a collective operation.
struct Delivery {
    NodeId node = 0;
    std::uint64_t value = 0;
    Cycle arrived = 0;
};

/// Called from the network's clocked process, so it must not wait.
using DeliveryListener = std::function<void(const Delivery&)>;

/// The contents of one flit of a collective network.
struct CollectiveMessage {
    enum class Kind { multicast, reduction, fetch_and_add };

    struct Target {
        NodeId node;
        RouteState state;
    };

    /// What a router keeps until the reply passes it.
    struct Visit {
        unsigned input;
        std::vector<CollectiveMessage> absorbed;  ///< Each holds what to add to the reply's value for it.
    };

    Kind kind = Kind::multicast;
    std::uint64_t id = 0;
    NodeId source = 0;
    std::uint64_t value = 0;
    std::uint64_t key = 0;  ///< An address, or a reduction's tree.
    std::shared_ptr<DeliveryListener> listener{};
    std::vector<Target> targets{};
    std::vector<Visit> trail{};
    bool is_reply = false;
};

/// The routes from some nodes to a root, up to where they meet.
struct ReductionTree {
    struct Junction {
        unsigned output;
        unsigned children;
    };

    std::function<std::uint64_t(std::uint64_t, std::uint64_t)> operation;
    std::unordered_map<RouterId, Junction> junctions;
};

/// What the routers and nodes of one collective network share.
class CollectiveContext {
public:
    CollectiveContext(const Routing& routing, bool combines, PacketSink& sink)
        : routing{routing}, combines{combines}, sink_{sink} {}

    /// A packet of one flit that carries the message.
    Packet wrap(CollectiveMessage message) {
        Packet packet;
        packet.id = message.id;
        packet.sink = &sink_;
        packet.tag = next_tag_++;
        carried_.emplace(packet.tag, std::move(message));
        return packet;
    }

    CollectiveMessage unwrap(const Packet& packet) {
        return std::move(carried_.extract(packet.tag).mapped());
    }

    /// The first hop that the routing offers, so that routes to one node merge where they can.
    const Hop& next_hop(RouterId router, unsigned input, const CollectiveMessage::Target& target) {
        hops_.clear();
        routing.route({router, target.node, target.state, static_cast<std::uint16_t>(input)}, hops_);
        return hops_.front();
    }

    const Routing& routing;
    bool combines;
    std::vector<ReductionTree> trees;

private:
    PacketSink& sink_;
    std::unordered_map<std::uint64_t, CollectiveMessage> carried_;
    std::uint64_t next_tag_ = 0;
    Hops hops_;
};

}  // namespace weft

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
        std::vector<std::unique_ptr<CollectiveMessage>>
            absorbed;  ///< Each holds what to add to the reply's value for it.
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
    Packet wrap(std::unique_ptr<CollectiveMessage> message) {
        if (vacant_.empty()) {
            vacant_.push_back(carried_.size());
            carried_.emplace_back();
        }
        Packet packet;
        packet.id = message->id;
        packet.sink = &sink_;
        packet.tag = vacant_.back();
        vacant_.pop_back();
        carried_[packet.tag] = std::move(message);
        return packet;
    }

    std::unique_ptr<CollectiveMessage> unwrap(const Packet& packet) {
        vacant_.push_back(packet.tag);
        return std::move(carried_[packet.tag]);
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
    std::vector<std::unique_ptr<CollectiveMessage>> carried_;  ///< By tag.
    std::vector<std::uint64_t> vacant_;
    Hops hops_;
};

}  // namespace weft

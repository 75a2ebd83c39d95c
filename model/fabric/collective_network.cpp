#include <weft/fabric/collective_network.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <weft/core/error.hpp>
#include <weft/fabric/collective_fabric.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// The nodes' side: starts operations, and answers those that reach their home or root.
class CollectiveNetwork::Workings final : PacketSink {
public:
    using Kind = CollectiveMessage::Kind;

    explicit Workings(const CollectiveSpec& spec) : parts{spec, *this} {}

    [[nodiscard]] NodeId checked(NodeId node) const {
        if (node < parts.topology().nodes()) return node;
        throw InputError{fmt::format("a collective operation names node {}, but {} has nodes 0 to {}", node,
                                     parts.topology().name, parts.topology().nodes() - 1)};
    }

    /// Every random choice of a route falls the same way, so that routes stay together where they can.
    CollectiveMessage::Target target(NodeId source, NodeId destination) {
        struct LoadedDice final : Dice {
            std::uint32_t roll(std::uint32_t /*sides*/) override { return 0; }
        } dice;
        return {destination, parts.shared().routing.start(checked(source), checked(destination), dice)};
    }

    void start(CollectiveMessage message, const std::vector<NodeId>& destinations,
               DeliveryListener listener) {
        if (!listener) throw InputError{"a collective operation needs a listener"};
        for (const NodeId destination : destinations)
            message.targets.push_back(target(message.source, destination));
        message.id = started_++;
        message.listener = std::make_shared<DeliveryListener>(std::move(listener));
        const NodeId interface = message.source;
        if (message.kind != Kind::multicast) message.trail.reserve(parts.topology().diameter + 1);
        send(std::make_unique<CollectiveMessage>(std::move(message)), interface);
    }

    /// Follows a member's route until it meets the tree.
    void graft(ReductionTree& tree, const Wiring& wiring, NodeId member, NodeId root) {
        CollectiveMessage::Target way = target(member, root);
        std::unordered_map<RouterId, ReductionTree::Junction> branch;
        for (Port at = parts.topology().terminals[member].injection;;) {
            if (const auto met = tree.junctions.find(at.router); met != tree.junctions.end()) {
                ++met->second.children;
                break;
            }
            const Hop& hop = parts.shared().next_hop(at.router, at.index, way);
            branch[at.router] = {hop.port, 1};
            way.state = hop.state;
            const std::uint32_t channel = wiring.channel_from(at.router, hop.port);
            if (channel == Wiring::no_channel) break;
            at = parts.topology().channels[channel].to;
            if (branch.contains(at.router))
                throw InputError{
                    "a reduction needs routes that visit no router twice; choose another routing"};
        }
        tree.junctions.merge(branch);
    }

    struct Members {
        NodeId root;
        std::set<NodeId> ready;  ///< Those that wait for no result.
    };

    CollectiveFabric parts;
    std::vector<Members> groups;

private:
    void send(std::unique_ptr<CollectiveMessage> message, NodeId interface) {
        Packet packet = parts.shared().wrap(std::move(message));
        packet.source = interface;
        packet.created = parts.fabric().upcoming_cycle();
        parts.fabric().send(packet);
    }

    void receive(const Packet& packet) override {
        std::unique_ptr<CollectiveMessage> owned = parts.shared().unwrap(packet);
        CollectiveMessage& message = *owned;
        const NodeId node = message.is_reply ? message.source : message.targets.front().node;
        if (message.is_reply || message.kind == Kind::multicast) {
            if (message.kind == Kind::reduction) groups[message.key].ready.insert(node);
            return (*message.listener)({node, message.value, packet.arrived});
        }
        if (message.kind == Kind::fetch_and_add) {
            std::uint64_t& word = words_[{node, message.key}];
            word += std::exchange(message.value, word);
        }
        message.is_reply = true;
        send(std::move(owned), parts.topology().nodes() + node);
    }

    std::map<std::pair<NodeId, std::uint64_t>, std::uint64_t> words_;
    std::uint64_t started_ = 0;
};

CollectiveNetwork::CollectiveNetwork(const sc_core::sc_module_name& name, const CollectiveSpec& spec)
    : sc_module{name}, workings_{std::make_unique<Workings>(spec)} {}

CollectiveNetwork::~CollectiveNetwork() = default;

NodeId CollectiveNetwork::nodes() const {
    return workings_->parts.topology().nodes();
}

Fabric& CollectiveNetwork::fabric() {
    return workings_->parts.fabric();
}

void CollectiveNetwork::multicast(NodeId source, std::vector<NodeId> destinations, std::uint64_t value,
                                  DeliveryListener listener) {
    std::ranges::sort(destinations);
    if (destinations.empty() || std::ranges::adjacent_find(destinations) != destinations.end())
        throw InputError{"a multicast needs one or more destinations, each named once"};
    workings_->start({.source = source, .value = value}, destinations, std::move(listener));
}

void CollectiveNetwork::broadcast(NodeId source, std::uint64_t value, DeliveryListener listener) {
    std::vector<NodeId> all(nodes());
    std::iota(all.begin(), all.end(), 0);
    multicast(source, std::move(all), value, std::move(listener));
}

CollectiveNetwork::Group CollectiveNetwork::add_group(const std::vector<NodeId>& members, NodeId root,
                                                      Operation operation) {
    std::set<NodeId> ready{members.begin(), members.end()};
    if (ready.empty() || ready.size() != members.size() || !operation)
        throw InputError{"a group needs an operation, and one or more members, each named once"};
    const Wiring wiring{workings_->parts.topology()};
    ReductionTree tree{std::move(operation), {}};
    for (const NodeId member : ready) workings_->graft(tree, wiring, member, root);
    workings_->parts.shared().trees.push_back(std::move(tree));
    workings_->groups.push_back({root, std::move(ready)});
    return workings_->groups.size() - 1;
}

void CollectiveNetwork::reduce(Group group, NodeId member, std::uint64_t value, DeliveryListener listener) {
    if (group >= workings_->groups.size() || !workings_->groups[group].ready.contains(member)) {
        throw InputError{fmt::format("node {} is no member of group {}, or still waits for its last result",
                                     member, group)};
    }
    Workings::Members& members = workings_->groups[group];
    workings_->start({.kind = Workings::Kind::reduction, .source = member, .value = value, .key = group},
                     {members.root}, std::move(listener));
    members.ready.erase(member);
}

void CollectiveNetwork::fetch_and_add(NodeId source, NodeId home, std::uint64_t address,
                                      std::uint64_t increment, DeliveryListener listener) {
    workings_->start(
        {.kind = Workings::Kind::fetch_and_add, .source = source, .value = increment, .key = address}, {home},
        std::move(listener));
}

}  // namespace weft

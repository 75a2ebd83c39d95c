#include <weft/router/collective_router.hpp>

#include <algorithm>
#include <utility>

namespace weft {

CollectiveRouter::CollectiveRouter(RouterId id, const RouterShape& shape, RouterContext& context,
                                   const RouterShape& forward, CollectiveContext& shared)
    : id_{id},
      first_reply_output_{forward.outputs},
      context_{context},
      shared_{shared},
      inputs_{shape.inputs, context.spec.buffer, context.arena},
      outputs_{shape.outputs, 1, context.spec.buffer, VcRelease::tail_sent, context.arena},
      branches_(shape.inputs),
      queues_(shape.outputs) {}

void CollectiveRouter::branch(unsigned input) {
    const PacketHandle handle = inputs_.pop(input).packet;
    Message message = shared_.unwrap(context_.packets[handle]);
    context_.packets.remove(handle);
    if (message->is_reply) return retrace(std::move(message), branches_[input]);
    if (message->kind != Kind::multicast) message->trail.push_back({input, {}});
    if (message->kind == Kind::reduction) return reduce(std::move(message), input);
    replicate(std::move(message), input);
}

void CollectiveRouter::replicate(Message message, unsigned input) {
    std::vector<Branch>& branches = branches_[input];
    // The message itself goes on by the output of its first target, and copies take the others.
    CollectiveMessage& original = *message;
    std::size_t kept = 0;
    for (const CollectiveMessage::Target target : original.targets) {
        const Hop& hop = shared_.next_hop(id_, input, target);
        if (branches.empty()) branches.push_back({hop.port, nullptr});
        if (hop.port == branches.front().output) {
            original.targets[kept++] = {target.node, hop.state};
            continue;
        }
        auto copy = std::ranges::find(branches, hop.port, &Branch::output);
        if (copy == branches.end()) {
            copy = branches.insert(copy, {hop.port, std::make_unique<CollectiveMessage>(CollectiveMessage{
                                                        original.kind, original.id, original.source,
                                                        original.value, original.key, original.listener})});
        }
        copy->message->targets.push_back({target.node, hop.state});
    }
    original.targets.resize(kept);
    branches.front().message = std::move(message);
}

void CollectiveRouter::reduce(Message message, unsigned input) {
    const ReductionTree& tree = shared_.trees[message->key];
    auto partial = gathering_.find(message->key);
    if (partial == gathering_.end()) {
        partial = gathering_.emplace(message->key, std::move(message)).first;
    } else {
        partial->second->value = tree.operation(partial->second->value, std::exchange(message->value, 0));
        partial->second->trail.back().absorbed.push_back(std::move(message));
    }
    const ReductionTree::Junction junction = tree.junctions.at(id_);
    if (partial->second->trail.back().absorbed.size() + 1 < junction.children) return;
    branches_[input].push_back({junction.output, std::move(partial->second)});
    gathering_.erase(partial);
}

void CollectiveRouter::retrace(Message reply, std::vector<Branch>& branches) const {
    CollectiveMessage::Visit visit = std::move(reply->trail.back());
    reply->trail.pop_back();
    const std::uint64_t value = reply->value;
    branches.push_back({first_reply_output_ + visit.input, std::move(reply)});
    for (Message& absorbed : visit.absorbed) {
        absorbed->value += value;
        absorbed->is_reply = true;
        retrace(std::move(absorbed), branches);
    }
}

bool CollectiveRouter::advance(unsigned input) {
    std::vector<Branch>& branches = branches_[input];
    for (Branch& branch : branches) enqueue(branch);
    std::erase_if(branches, [](const Branch& branch) { return !branch.message; });
    return branches.empty();
}

void CollectiveRouter::enqueue(Branch& branch) {
    Message& message = branch.message;
    std::deque<Message>& queue = queues_[branch.output];
    if (shared_.combines && message->kind == Kind::fetch_and_add && !message->is_reply) {
        const auto partner = std::ranges::find_if(queue, [&](const Message& each) {
            return each->kind == message->kind && each->key == message->key &&
                   each->targets.front().node == message->targets.front().node;
        });
        if (partner != queue.end()) {
            // It takes its turn after all that its partner stands for so far.
            (*partner)->value += std::exchange(message->value, (*partner)->value);
            (*partner)->trail.back().absorbed.push_back(std::move(message));
            return;
        }
    }
    // A tree has one message at most for each output, and a slot of its own there.
    if (message->kind != Kind::reduction && queue.size() >= context_.spec.buffer) return;
    if (queue.empty()) busy_outputs_.push_back(branch.output);
    queue.push_back(std::move(message));
}

Flit CollectiveRouter::depart(unsigned output) {
    const PacketHandle handle = context_.packets.add(shared_.wrap(std::move(queues_[output].front())));
    queues_[output].pop_front();
    outputs_.spend(output, 0, false);
    return {handle, 0};
}

}  // namespace weft

#include "testbenches/coherence/home_controller.hpp"

#include <algorithm>
#include <utility>

namespace weft::coherence {

HomeController::HomeController(std::uint32_t node, std::unique_ptr<Tracker> tracker, Post& post,
                               Backing& memory)
    : Agent{node}, tracker_{std::move(tracker)}, post_{post}, memory_{memory} {}

void HomeController::receive(const Message& message) {
    if (class_of(message.kind) == MessageClass::request) {
        enqueue({message, {}});
    } else if (message.has_data) {
        memory_.access(Intent::write, message);
    } else {
        arrived(message.line);
    }
}

void HomeController::memory_done(Intent intent, const Message& message) {
    if (intent == Intent::read) {
        post_.send(*message.requester, message);
    } else {
        arrived(message.line);
    }
}

void HomeController::lock(Address line, Lock lock, std::function<void()> ready) {
    const bool reads = lock == Lock::read || lock == Lock::read_alone;
    const bool joins = lock == Lock::read || lock == Lock::write;
    if (const auto found = queues_.find(line); joins && found != queues_.end()) {
        const auto& requests = found->second.requests;
        const bool is_open = requests.size() == 1 && requests.front().admits_locks && !requests.front().ready;
        if (is_open && (reads || tracker_->holders(line).sharers.empty())) {
            ++found->second.awaited;
            return ready();
        }
    }
    enqueue({{reads ? Kind::get_shared : Kind::get_modified, line}, std::move(ready), joins});
}

void HomeController::enqueue(Request request) {
    const Address line = request.message.line;
    Queue& queue = queues_[line];
    queue.requests.push_back(std::move(request));
    if (queue.requests.size() > 1) return;
    queue.awaited = begin(queue.requests.front().message);
    advance(line, queue);
}

void HomeController::arrived(Address line) {
    Queue& queue = queues_.at(line);
    --queue.awaited;
    advance(line, queue);
}

void HomeController::advance(Address line, Queue& queue) {
    while (queue.awaited == 0) {
        if (const auto ready = std::exchange(queue.requests.front().ready, {})) {
            queue.awaited = 1;
            return ready();
        }
        queue.requests.pop_front();
        if (queue.requests.empty()) {
            tracker_->settled(line);
            queues_.erase(line);
            return;
        }
        queue.awaited = begin(queue.requests.front().message);
    }
}

unsigned HomeController::begin(const Message& request) {
    Holders& holders = tracker_->holders(request.line);
    if (request.kind == Kind::put) return begin_put(request, holders);
    return request.kind == Kind::get_shared ? begin_read(request, holders) : begin_write(request, holders);
}

unsigned HomeController::begin_read(const Message& request, Holders& holders) {
    Agent* const reader = request.sender;
    Agent* const owner = std::exchange(holders.owner, nullptr);
    if (owner != nullptr) {
        forward(Kind::share, *owner, request);
        holders.sharers.push_back(owner);
    }
    const unsigned copies = owner != nullptr ? 1 : 0;
    if (reader == nullptr) return copies;

    std::erase(holders.sharers, reader);
    const bool alone = holders.sharers.empty() && !tickets_.contains(request.line);
    if (alone) {
        holders.owner = reader;
    } else {
        holders.sharers.push_back(reader);
    }
    if (owner == nullptr) {
        const State state = alone ? State::exclusive : State::shared;
        memory_.access(Intent::read, {Kind::grant, request.line, this, reader, state, 0, true});
    }
    return copies + 1;
}

unsigned HomeController::begin_write(const Message& request, Holders& holders) {
    Agent* const writer = request.sender;
    if (writer != nullptr) break_reservations(request.line);
    if (Agent* const owner = std::exchange(holders.owner, writer)) {
        forward(Kind::surrender, *owner, request);
        return 1;
    }
    const bool has_copy = std::erase(holders.sharers, writer) != 0 && request.kind == Kind::upgrade;
    const auto acks = static_cast<unsigned>(holders.sharers.size());
    for (Agent* sharer : holders.sharers) forward(Kind::invalidate, *sharer, request);
    holders.sharers.clear();
    if (writer == nullptr) return acks;

    const Message grant{Kind::grant, request.line, this, writer, State::modified, acks, !has_copy};
    if (has_copy) {
        post_.send(*writer, grant);
    } else {
        memory_.access(Intent::read, grant);
    }
    return 1;
}

// A put from a cache that has since served a forward is stale, and so are its bytes.
unsigned HomeController::begin_put(const Message& request, Holders& holders) {
    const bool from_owner = holders.owner == request.sender;
    if (from_owner) holders.owner = nullptr;
    std::erase(holders.sharers, request.sender);
    tracker_->taken_from(*request.sender, request.line);
    post_.send(*request.sender, {Kind::put_done, request.line, this});
    if (!from_owner || !request.has_data) return 0;
    memory_.access(Intent::write, request);
    return 1;
}

void HomeController::forward(Kind kind, Agent& holder, const Message& request) {
    post_.send(holder, {kind, request.line, this, request.sender});
}

std::uint64_t HomeController::reserve(Address line) {
    return tickets_.try_emplace(line, ++last_ticket_).first->second;
}

bool HomeController::honours(Address line, std::uint64_t ticket) const {
    const auto found = tickets_.find(line);
    return found != tickets_.end() && found->second == ticket;
}

}  // namespace weft::coherence

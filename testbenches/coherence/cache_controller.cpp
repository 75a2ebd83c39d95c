#include "testbenches/coherence/cache_controller.hpp"

#include <algorithm>
#include <stdexcept>

namespace weft::coherence {

CacheController::CacheController(std::uint32_t node, unsigned bytes, unsigned ways, Post& post,
                                 std::function<void()> filled)
    : Agent{node}, lines_{bytes, ways}, post_{post}, filled_{std::move(filled)} {}

void CacheController::request(Address line, Intent intent, Agent& home) {
    ++counts_.misses;
    miss_ = Miss{line, intent, &home};
    issue();
}

void CacheController::issue() {
    if (!miss_ || miss_->way != nullptr || evictions_.size() == eviction_buffer) return;
    if (std::ranges::find(evictions_, miss_->line, &Eviction::line) != evictions_.end()) return;
    Kind kind = Kind::upgrade;
    miss_->way = lines_.find(miss_->line);
    if (miss_->way == nullptr) {
        kind = miss_->intent == Intent::read ? Kind::get_shared : Kind::get_modified;
        miss_->way = &lines_.victim(miss_->line);
    }
    post_.send(*miss_->home, {kind, miss_->line, this});
    if (kind != Kind::upgrade) evict(*miss_->way);
}

// A shared copy leaves in silence, so the home may later invalidate a line that is not here.
void CacheController::evict(Line& way) {
    if (way.state() >= State::exclusive) {
        const bool dirty = way.state() == State::modified;
        counts_.write_backs += dirty ? 1 : 0;
        evictions_.push_back({way.address(), way});
        post_.send(*way.home, {.kind = Kind::put,
                               .line = way.address(),
                               .sender = this,
                               .has_data = dirty,
                               .bytes = way.bytes});
    }
    lower(way, State::invalid);
}

void CacheController::lower(Line& way, State state) {
    if (state == State::invalid && reserved_ == way.address()) reserved_.reset();
    way.set(way.address(), state);
}

Line* CacheController::holding(Address line) {
    for (Eviction& eviction : evictions_) {
        if (eviction.contents.address() == line) return &eviction.contents;
    }
    return lines_.find(line);
}

void CacheController::hand_over(Address line) {
    if (Line* way = holding(line)) lower(*way, State::invalid);
}

void CacheController::receive(const Message& message) {
    switch (message.kind) {
        case Kind::share:
        case Kind::surrender:
            return serve_as_owner(message);
        case Kind::invalidate:
            return invalidate(message);
        case Kind::grant:
            return take_grant(message);
        case Kind::invalidated:
            --miss_.value().acks;
            return finish_if_complete();
        case Kind::put_done:
            std::erase_if(evictions_, [&](const Eviction& each) { return each.line == message.line; });
            return issue();
        default:
            throw std::logic_error{"a cache got a message that is meant for a home"};
    }
}

void CacheController::serve_as_owner(const Message& forward) {
    Line* way = holding(forward.line);
    if (way == nullptr || way->state() < State::exclusive) {
        throw std::logic_error{"a cache was taken for the owner of a line"};
    }
    ++counts_.snoops;
    const bool keeps = forward.kind == Kind::share;
    Message answer{.kind = Kind::grant,
                   .line = forward.line,
                   .sender = this,
                   .requester = forward.requester,
                   .state = keeps ? State::shared : State::modified,
                   .has_data = true,
                   .bytes = way->bytes};
    if (forward.requester != nullptr) post_.send(*forward.requester, answer);
    if (keeps || forward.requester == nullptr) {
        answer.kind = Kind::copy;
        answer.has_data = way->state() == State::modified;
        post_.send(*forward.sender, answer);
    }
    lower(*way, keeps ? State::shared : State::invalid);
}

void CacheController::invalidate(const Message& forward) {
    if (Line* way = holding(forward.line)) {
        ++counts_.snoops;
        lower(*way, State::invalid);
    }
    Agent& collector = forward.requester != nullptr ? *forward.requester : *forward.sender;
    post_.send(collector, {Kind::invalidated, forward.line, this});
}

void CacheController::take_grant(const Message& grant) {
    Miss& miss = miss_.value();
    if (grant.has_data) miss.way->bytes = grant.bytes;
    miss.granted = grant.state;
    miss.acks += static_cast<int>(grant.acks);
    finish_if_complete();
}

void CacheController::finish_if_complete() {
    if (miss_->granted == State::invalid || miss_->acks != 0) return;
    miss_->way->set(miss_->line, miss_->granted);
    miss_->way->home = miss_->home;
    post_.send(*miss_->home, {Kind::unblock, miss_->line, this});
    miss_.reset();
    filled_();
}

}  // namespace weft::coherence

#pragma once

#include <array>
#include <cstdint>

namespace weft::coherence {

using Address = std::uint64_t;

inline constexpr unsigned line_bytes = 64;
using LineBytes = std::array<std::uint8_t, line_bytes>;

constexpr Address line_of(Address address) {
    return address & ~Address{line_bytes - 1};
}

enum class State : std::uint8_t { invalid, shared, exclusive, modified };

enum class Kind : std::uint8_t {
    // Requests, from a cache to the line's home.
    get_shared,
    get_modified,
    upgrade,  ///< As get_modified, from a cache that had a shared copy when it asked.
    put,      ///< The owner evicts the line.
    // Forwards, from the home to a cache that holds the line.
    share,
    surrender,
    invalidate,
    // Responses.
    grant,  ///< To the requester, from the home or the owner.
    copy,   ///< To the home, from the owner.
    invalidated,
    unblock,  ///< The requester has all it needs.
    put_done,
};

/// A message waits only for those of later classes, so each class has a virtual network.
enum class MessageClass : std::uint8_t { request, forward, response };
inline constexpr unsigned message_classes = 3;

constexpr MessageClass class_of(Kind kind) {
    if (kind <= Kind::put) return MessageClass::request;
    return kind <= Kind::invalidate ? MessageClass::forward : MessageClass::response;
}

class Agent;

struct Message {
    Kind kind = Kind::get_shared;
    Address line = 0;
    Agent* sender = nullptr;
    Agent* requester = nullptr;    ///< The cache that a forward or a copy serves. None if the home recalls.
    State state = State::invalid;  ///< What a grant allows.
    unsigned acks = 0;             ///< The invalidations that a grant must wait for.
    bool has_data = false;
    LineBytes bytes{};
};

/// A cache or a home.
class Agent {
public:
    explicit Agent(std::uint32_t node) : node_{node} {}
    virtual ~Agent() = default;

    [[nodiscard]] std::uint32_t node() const { return node_; }

    /// Never refuses and never waits.
    virtual void receive(const Message& message) = 0;

private:
    std::uint32_t node_;
};

/// Carries messages, in any order. It never delivers one from within send().
class Post {
public:
    virtual ~Post() = default;
    virtual void send(Agent& receiver, const Message& message) = 0;
};

}  // namespace weft::coherence

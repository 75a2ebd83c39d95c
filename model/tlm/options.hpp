#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace tlm {
class tlm_generic_payload;
}  // namespace tlm

namespace weft {

/// How bytes become packets. The header and the data each fill whole flits.
struct PacketFormat {
    unsigned header_bytes = 8;  ///< 0 for a header that travels beside the data.
    unsigned data_bytes = 64;   ///< The most in one packet. A longer burst is cut into several.
};

/// An initiator's quality of service: see docs/qos.md. Rates are in bytes per second, and 0 is for none.
struct Qos {
    unsigned priority = 0;
    double slack = 0;  ///< In seconds.
    double guarantee = 0;
    double weight =
        0;  ///< At least 1. An initiator with none, and no priority, slack or guarantee, counts as 1.
    double limit = 0;
    unsigned allowance = 256;  ///< The bytes by which it may run ahead of its limit.

    [[nodiscard]] bool is_urgent() const { return priority != 0 || slack != 0 || guarantee != 0; }
    [[nodiscard]] bool needs_age() const { return is_urgent() || weight != 0; }
};

/// The round trip of a transaction, or of one piece of it. Times are in cycles of the network's clock.
struct Passage {
    const tlm::tlm_generic_payload* payload;
    const tlm::tlm_generic_payload* whole;  ///< The initiator's own with its last piece, and null before.
    std::uint64_t address;                  ///< Of the whole, as the initiator gave it.
    unsigned target;                        ///< Targets and message ports count in order of creation.
    std::uint64_t start;
    std::uint64_t released;  ///< By the initiator's limiter.
    std::uint64_t arrived;
    std::uint64_t served;
    std::uint64_t end;
};

struct InitiatorOptions {
    /// The most non-blocking transactions under way, and the most pieces under way of one that is split.
    unsigned outstanding = 16;

    /// If set, non-blocking transactions of equal ID are answered in the order of their requests.
    std::function<std::uint64_t(const tlm::tlm_generic_payload&)> id_of;

    /// Whether DMI requests reach the targets. If unset they do at the fast level alone.
    std::optional<bool> dmi;

    PacketFormat packets;
    Qos qos{};

    /// If set, hears of each response from a target.
    std::function<void(const Passage&)> observer{};
};

/// The transport calls that a target gets. With `automatic` it gets what the initiator made.
enum class Calls { automatic, blocking, non_blocking };

struct TargetOptions {
    Calls calls = Calls::automatic;

    /// A power of two: transactions are split so that none is longer, or crosses a multiple of it. 0 for
    /// none.
    unsigned max_burst = 0;

    /// Once this many requests wait for the target, further ones stay in the network. 0 for no limit.
    unsigned queue = 0;

    /// Marks plain memory, with one address range: a platform's cores may cache it and use atomics on it.
    bool cacheable = false;
};

struct MessageOptions {
    /// Tells the ports of one node apart. A message goes to the port that has its sender's channel.
    unsigned channel = 0;

    /// The most messages on their way from this port.
    unsigned outstanding = 16;

    /// Once this many messages are unread, further ones stay in the network. 0 for no limit.
    unsigned queue = 0;

    PacketFormat packets;
};

}  // namespace weft

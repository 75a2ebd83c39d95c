#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "testbenches/coherence/cache_lines.hpp"

namespace weft::coherence {

/// A private write-back cache's side of the MESI protocol. It has one miss at a time.
class CacheController final : public Agent {
public:
    struct Counts {
        std::uint64_t misses = 0;
        std::uint64_t write_backs = 0;
        std::uint64_t snoops = 0;  ///< Forwards that found their line here.
    };

    /// `filled` is called when a miss is over. The line stays until the next message arrives.
    CacheController(std::uint32_t node, unsigned bytes, unsigned ways, Post& post,
                    std::function<void()> filled);

    CacheLines& lines() { return lines_; }
    [[nodiscard]] const Counts& counts() const { return counts_; }

    /// Starts a miss.
    void request(Address line, Intent intent, Agent& home);
    void receive(const Message& message) override;

    /// The line in the cache, or on its way out and still owned.
    Line* holding(Address line);

    /// Gives up an evicted line, which its home has taken over.
    void hand_over(Address line);

    /// A reservation lasts until its line leaves the cache.
    void reserve(Address line) { reserved_ = line; }
    [[nodiscard]] bool has_reserved(Address line) const { return reserved_ == line; }

private:
    static constexpr unsigned eviction_buffer = 8;

    struct Miss {
        Address line = 0;
        Intent intent = Intent::read;
        Agent* home = nullptr;
        Line* way = nullptr;  ///< Set once the request is sent.
        State granted = State::invalid;
        int acks = 0;  ///< Still awaited. Negative while they overtake the grant.
    };

    /// It stays, and holds up a new request for its line, until the home has answered.
    struct Eviction {
        Address line = 0;
        Line contents;
    };

    void issue();
    void evict(Line& way);
    void lower(Line& way, State state);
    void serve_as_owner(const Message& forward);
    void invalidate(const Message& forward);
    void take_grant(const Message& grant);
    void finish_if_complete();

    CacheLines lines_;
    Post& post_;
    std::function<void()> filled_;
    std::optional<Miss> miss_;
    std::vector<Eviction> evictions_;
    std::optional<Address> reserved_;
    Counts counts_;
};

}  // namespace weft::coherence

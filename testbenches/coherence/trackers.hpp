#pragma once

#include <unordered_map>
#include <vector>

#include "testbenches/coherence/message.hpp"

// The two ways in which a home learns who holds a line.
namespace weft::coherence {

class CacheController;

/// A line has an owner, which may write it, or any number of sharers.
struct Holders {
    Agent* owner = nullptr;
    std::vector<Agent*> sharers;
};

class Tracker {
public:
    virtual ~Tracker() = default;

    /// Asked as a request begins. The home then changes the answer into what holds once it has ended.
    virtual Holders& holders(Address line) = 0;

    /// The home has taken a line back from a cache that evicted it.
    virtual void taken_from(Agent& cache, Address line) = 0;

    /// No request for the line is under way.
    virtual void settled(Address line) = 0;
};

/// Remembers the holders. It is exact and never full.
class Directory final : public Tracker {
public:
    Holders& holders(Address line) override { return entries_[line]; }
    void taken_from(Agent& /*cache*/, Address /*line*/) override {}
    void settled(Address line) override;

private:
    std::unordered_map<Address, Holders> entries_;
};

/// Remembers nothing: on a bus every cache hears each request and looks at its own tags.
class Snooper final : public Tracker {
public:
    explicit Snooper(const std::vector<CacheController*>& caches) : caches_{caches} {}

    Holders& holders(Address line) override;
    void taken_from(Agent& cache, Address line) override;
    void settled(Address /*line*/) override {}

private:
    const std::vector<CacheController*>& caches_;
    Holders answer_;
};

}  // namespace weft::coherence

#include "testbenches/coherence/trackers.hpp"

#include "testbenches/coherence/cache_controller.hpp"

namespace weft::coherence {

void Directory::settled(Address line) {
    const auto entry = entries_.find(line);
    if (entry->second.owner == nullptr && entry->second.sharers.empty()) entries_.erase(entry);
}

Holders& Snooper::holders(Address line) {
    answer_.owner = nullptr;
    answer_.sharers.clear();
    for (CacheController* cache : caches_) {
        const Line* way = cache->holding(line);
        if (way == nullptr) continue;
        if (way->state() == State::shared) {
            answer_.sharers.push_back(cache);
        } else {
            answer_.owner = cache;
        }
    }
    return answer_;
}

void Snooper::taken_from(Agent& cache, Address line) {
    static_cast<CacheController&>(cache).hand_over(line);
}

}  // namespace weft::coherence

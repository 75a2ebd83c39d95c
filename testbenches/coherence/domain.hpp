#pragma once

#include <memory>
#include <vector>

#include "testbenches/coherence/message.hpp"

namespace weft {
class Interconnect;
class Network;
}  // namespace weft

namespace weft::coherence {

class CacheController;
class Home;

enum class Protocol { directory, snooping };

/// The post that carries a protocol's messages. Throws InputError for snooping on what is no bus.
std::unique_ptr<Post> make_post(Protocol protocol, Network& network, unsigned first_virtual_network);

/// The caches of a network, and the homes of its cacheable targets.
class Domain {
public:
    Domain(Network& network, Protocol protocol, std::unique_ptr<Post> post);
    ~Domain();

    [[nodiscard]] Protocol protocol() const { return protocol_; }
    Post& post() { return *post_; }

    void add(CacheController& cache) { caches_.push_back(&cache); }

    /// Gives each cacheable target a home. Call it once the targets exist.
    void settle();

    /// The home of the bytes from `address`, if one memory has them all.
    [[nodiscard]] Agent* home_of(Address address, unsigned bytes) const;

private:
    Interconnect& interconnect_;
    Protocol protocol_;
    std::unique_ptr<Post> post_;
    std::vector<CacheController*> caches_;
    std::vector<std::unique_ptr<Home>> homes_;  ///< By target.
};

}  // namespace weft::coherence

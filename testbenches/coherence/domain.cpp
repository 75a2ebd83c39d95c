#include "testbenches/coherence/domain.hpp"

#include <weft/core/error.hpp>

#include "testbenches/coherence/home.hpp"
#include "testbenches/coherence/posts.hpp"

namespace weft::coherence {

std::unique_ptr<Post> make_post(Protocol protocol, Network& network, unsigned first_virtual_network) {
    if (protocol == Protocol::directory) return std::make_unique<NetworkPost>(network, first_virtual_network);
    if (network.topology().kind != "bus") {
        throw InputError{
            "snooping needs a bus, on which every cache hears each request, and the topology is " +
            network.topology().name + "; use coherence: directory"};
    }
    return std::make_unique<BusPost>(network, first_virtual_network);
}

Domain::Domain(Network& network, Protocol protocol, std::unique_ptr<Post> post)
    : interconnect_{Interconnect::of(network)}, protocol_{protocol}, post_{std::move(post)} {}

Domain::~Domain() = default;

void Domain::settle() {
    while (homes_.size() < interconnect_.targets.size()) {
        TargetPort* port = interconnect_.targets[homes_.size()];
        std::unique_ptr<Home>& home = homes_.emplace_back();
        if (port == nullptr || !port->cacheable_range()) continue;
        std::unique_ptr<Tracker> tracker = std::make_unique<Directory>();
        if (protocol_ == Protocol::snooping) tracker = std::make_unique<Snooper>(caches_);
        home = std::make_unique<Home>(*port, std::move(tracker), *post_, caches_);
    }
}

Agent* Domain::home_of(Address address, unsigned bytes) const {
    const Destination destination = interconnect_.map.decode(address);
    if (destination.target >= homes_.size() || !homes_[destination.target]) return nullptr;
    return destination.block.last - address >= bytes - 1 ? &homes_[destination.target]->agent() : nullptr;
}

}  // namespace weft::coherence

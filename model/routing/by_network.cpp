#include <weft/routing/by_network.hpp>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/routing/band.hpp>

namespace weft {
namespace {

class ByNetwork final : public Routing {
public:
    explicit ByNetwork(std::vector<std::unique_ptr<Routing>> routings)
        : Routing{marked(routings.front()->traits())}, routings_{std::move(routings)} {}

    /// A first state does not depend on the number of channels.
    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return routings_.front()->start(source, destination, dice);
    }

    void route(const Position& at, Hops& hops) const override {
        const auto network = static_cast<unsigned>(at.state >> first_network_bit);
        const RouteState mark = network_mark(network);
        for (Hop& hop : append(*routings_[network], with_state(at, at.state ^ mark), hops)) hop.state |= mark;
    }

    [[nodiscard]] bool connects(NodeId source, NodeId destination) const override {
        return routings_.front()->connects(source, destination);
    }

private:
    static RoutingTraits marked(RoutingTraits traits) {
        traits.state_bits = 63;
        return traits;
    }

    std::vector<std::unique_ptr<Routing>> routings_;
};

}  // namespace

std::unique_ptr<Routing> make_by_network(
    const NetworkSpec& spec, const std::function<std::unique_ptr<Routing>(const NetworkSpec&)>& make) {
    const std::vector<unsigned>& counts = spec.vc_counts;
    if (counts.size() != spec.first_vcs.size() || counts.size() > limits::vcs_per_port ||
        std::ranges::max(counts) != spec.vcs)
        throw InputError{
            "network.vc_counts: give one for each of network.first_vcs, the most equal to network.vcs"};
    if (spec.has_faults() || spec.recovery)
        throw InputError{
            "network.vc_counts: faults and recovery need virtual networks of one size; leave it out"};
    std::vector<std::unique_ptr<Routing>> routings;
    NetworkSpec own = spec;
    own.vc_counts.clear();
    for (const unsigned count : counts) {
        own.vcs = count;
        const RoutingTraits traits = routings.emplace_back(make(own))->traits();
        if (traits.state_bits > first_network_bit)
            throw InputError{
                "network.vc_counts: this routing leaves no room in a packet's state; leave it out"};
    }
    return std::make_unique<ByNetwork>(std::move(routings));
}

}  // namespace weft

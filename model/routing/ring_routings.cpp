#include <algorithm>
#include <array>
#include <bit>

#include <weft/core/error.hpp>
#include <weft/routing/own_routings.hpp>

namespace weft {
namespace {

enum class Ways { one, both };

unsigned ring_classes(const Topology& topology, const NetworkSpec& spec, Ways ways) {
    if (spec.ring_channels == RingChannels::shared) return 1;
    if (spec.ring_channels != RingChannels::dateline) {
        throw InputError{topology.name + " takes only dateline or shared for network.ring_channels"};
    }
    // Where no route takes two hops in a ring, its channels never wait for each other.
    const auto takes_two_hops = [=](unsigned size) { return size > (ways == Ways::one ? 2 : 3); };
    return std::ranges::any_of(topology.parameters, takes_two_hops) ? 2 : 1;
}

/// Up through the bridges to the lowest ring that holds both ends, and down again. Each ring's first router
/// is its dateline: a packet that leaves it along the ring is in the second class from then on. So the first
/// class only climbs and the second only descends.
class RingRouting final : public Routing {
public:
    RingRouting(const Topology& topology, const NetworkSpec& spec, Ways ways)
        : Routing{{.classes = ring_classes(topology, spec, ways), .reads = Reads::no_input, .state_bits = 1}},
          sizes_{topology.parameters},
          ways_{ways},
          all_{all_vcs(spec.vcs)},
          classes_{vc_class(spec.vcs, traits().classes, 0),
                   vc_class(spec.vcs, traits().classes, traits().classes - 1)} {}

    void route(const Position& at, Hops& hops) const override {
        if (at.router == at.destination) {
            hops.push_back({all_, 0});
            return;
        }
        const Leg leg = next_leg(at.router, at.destination);
        const unsigned size = sizes_[leg.level];
        const unsigned upward = leg.to > leg.from ? leg.to - leg.from : leg.to + size - leg.from;
        const RouteState state = leg.from == 0 ? 1 : at.state;
        const unsigned up_port = 1 + 2 * leg.level;
        if (ways_ == Ways::one || 2 * upward <= size) hops.push_back({classes_[state], up_port, state});
        if (ways_ == Ways::both && 2 * upward >= size) hops.push_back({classes_[state], up_port + 1, state});
    }

private:
    struct Leg {
        unsigned level;
        unsigned from;
        unsigned to;
    };

    /// A router is on the rings up to the level of its first coordinate that is not 0.
    [[nodiscard]] Leg next_leg(RouterId here, RouterId there) const {
        for (unsigned level = 0;; ++level) {
            const unsigned size = sizes_[level];
            if (here / size == there / size) return {level, here % size, there % size};
            if (here % size != 0) return {level, here % size, 0};
            here /= size;
            there /= size;
        }
    }

    std::vector<unsigned> sizes_;
    Ways ways_;
    VcSet all_;
    std::array<VcSet, 2> classes_;
};

/// Shifts in the destination's bits, as few as the overlap with the router's number allows. Shuffles climb
/// through the lower half of the routers and fall through the upper half, so every cycle has one from the
/// upper half to the lower; after each such shuffle the packet moves up a class.
class ShuffleRouting final : public Routing {
public:
    ShuffleRouting(const Topology& topology, unsigned vcs)
        : Routing{{.classes = static_cast<unsigned>(std::countr_zero(topology.nodes())) / 2 + 1,
                   .reads = Reads::no_input,
                   .state_bits = 4}},
          nodes_{topology.nodes()},
          all_{all_vcs(vcs)} {
        for (unsigned index = 0; index < traits().classes; ++index) {
            classes_.push_back(vc_class(vcs, traits().classes, index));
        }
    }

    void route(const Position& at, Hops& hops) const override {
        constexpr unsigned exchange = 1;
        constexpr unsigned shuffle = 2;
        if (at.router == at.destination) {
            hops.push_back({all_, 0});
            return;
        }
        // An exchange can mend the lowest bit, so it need not match.
        const auto differences = [&](unsigned shifts) {
            return (at.router ^ (at.destination >> shifts)) & ((nodes_ - 1) >> shifts);
        };
        unsigned shifts = 0;
        while (differences(shifts) > 1) ++shifts;
        if (differences(shifts) == 1) {
            hops.push_back({classes_[at.state], exchange, at.state});
        } else {
            const bool to_lower_half = at.router >= nodes_ / 2 && at.router < nodes_ / 4 * 3;
            hops.push_back({classes_[at.state], shuffle, at.state + (to_lower_half ? 1 : 0)});
        }
    }

private:
    NodeId nodes_;
    VcSet all_;
    std::vector<VcSet> classes_;
};

}  // namespace

std::unique_ptr<Routing> make_uniring_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<RingRouting>(topology, spec, Ways::one);
}

std::unique_ptr<Routing> make_hring_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<RingRouting>(topology, spec, Ways::both);
}

std::unique_ptr<Routing> make_shuffle_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<ShuffleRouting>(topology, spec.vcs);
}

}  // namespace weft

#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include <weft/routing/routing.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// The hops that a call of `routing` appends, for a routing that builds on it to amend.
inline std::span<Hop> append(const Routing& routing, const Position& at, Hops& hops) {
    const std::size_t before = hops.size();
    routing.route(at, hops);
    return std::span{hops}.subspan(before);
}

/// `at` as a routing sees it whose part of the state is `state`.
inline Position with_state(Position at, RouteState state) {
    at.state = state;
    return at;
}

/// `bits` bits of a state, from bit `first` on.
constexpr RouteState state_field(RouteState state, unsigned first, unsigned bits) {
    return state >> first & ((RouteState{1} << bits) - 1);
}

constexpr RoutingTraits with_classes(RoutingTraits traits, unsigned classes) {
    traits.classes = classes;
    return traits;
}

/// The paths of another routing, all on the same virtual channels.
class OnChannels final : public Routing {
public:
    OnChannels(std::unique_ptr<Routing> routing, VcSet vcs)
        : Routing{with_classes(routing->traits(), 1)}, routing_{std::move(routing)}, vcs_{vcs} {}

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return routing_->start(source, destination, dice);
    }

    void route(const Position& at, Hops& hops) const override {
        for (Hop& hop : append(*routing_, at, hops)) hop.vcs = vcs_;
    }

private:
    std::unique_ptr<Routing> routing_;
    VcSet vcs_;
};

/// A routing that was made for `count` virtual channels, moved to those from `first` on, of `total`.
class Band final : public Routing {
public:
    Band(std::unique_ptr<Routing> routing, const Topology& topology, unsigned first, unsigned count,
         unsigned total)
        : Routing{routing->traits()},
          routing_{std::move(routing)},
          topology_{topology},
          first_{first},
          last_{first + std::max(count, 1U) - 1},
          all_{all_vcs(total)} {}

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return routing_->start(source, destination, dice);
    }

    [[nodiscard]] Cycle lifetime(NodeId node) const override { return routing_->lifetime(node); }
    [[nodiscard]] const Routing& inner() const { return *routing_; }

    void route(const Position& at, Hops& hops) const override {
        Position inner = at;
        inner.vc = static_cast<std::uint16_t>(std::clamp<unsigned>(at.vc, first_, last_) - first_);
        for (Hop& hop : append(*routing_, inner, hops)) {
            hop.vcs = is_ejection(topology_, at.destination, at.router, hop.port) ? all_ : hop.vcs << first_;
        }
    }

private:
    std::unique_ptr<Routing> routing_;
    const Topology& topology_;
    unsigned first_;
    unsigned last_;
    VcSet all_;
};

/// What `make` builds from a spec, on the low (0) or high (1) half of the virtual channels.
template <class Spec, class Make>
std::unique_ptr<Routing> on_half(unsigned half, const Topology& topology, Spec spec, Make make) {
    const unsigned total = spec.vcs;
    const unsigned low = (total + 1) / 2;
    const unsigned first_high = spec.share_middle_vc ? total - low : low;
    spec.vcs = std::max(half == 0 ? low : total - first_high, 1U);
    return std::make_unique<Band>(make(topology, spec), topology, half * first_high, spec.vcs, total);
}

}  // namespace weft

#pragma once

#include <functional>
#include <memory>

#include <weft/routing/band.hpp>
#include <weft/routing/up_down.hpp>

namespace weft {

/// A routing with a reserve: up*/down* on the highest virtual channels. A packet is diverted to the reserve
/// where a fault bars its way, or after network.recovery cycles of waiting, and stays there. As nothing
/// returns from the reserve, it adds no cycle of dependencies, whenever the faults begin.
class FallbackRouting final : public Routing {
public:
    /// Makes the main routing for a number of virtual channels.
    using MakeMain = std::function<std::unique_ptr<Routing>(unsigned vcs)>;

    static std::unique_ptr<Routing> make(const Topology& topology, const NetworkSpec& spec,
                                         const MakeMain& make_main);

    FallbackRouting(const Topology& topology, const NetworkSpec& spec, Lifetimes lifetimes,
                    std::unique_ptr<Routing> main, std::unique_ptr<UpDownRouting> reserve);

    [[nodiscard]] const Routing& main() const { return main_.inner(); }
    [[nodiscard]] const Routing& reserve() const { return reserve_; }

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return main_.start(source, destination, dice);
    }
    void route(const Position& at, Hops& hops) const override;
    [[nodiscard]] Cycle lifetime(NodeId node) const override { return lifetimes_.nodes[node]; }
    [[nodiscard]] std::vector<Cycle> changes() const override;

private:
    [[nodiscard]] bool is_barred(const Position& at, const Hop& hop) const;
    void divert(const Position& at, std::uint16_t patience, Hops& hops) const;

    const Topology& topology_;
    Wiring wiring_;
    Lifetimes lifetimes_;
    const UpDownRouting& up_down_;
    unsigned main_vcs_;
    Band main_;
    Band reserve_;
    std::uint16_t patience_;
};

}  // namespace weft

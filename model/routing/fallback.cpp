#include <weft/routing/fallback.hpp>

#include <weft/core/error.hpp>
#include <weft/core/packet.hpp>

namespace weft {
namespace {

unsigned vcs_beside(const Routing& reserve, unsigned vcs) {
    return vcs - std::min(vcs - 1, reserve.traits().classes);
}

RoutingTraits traits_of(const Routing& main, const Routing& reserve, const NetworkSpec& spec) {
    RoutingTraits traits = main.traits();
    traits.classes += reserve.traits().classes;
    if (spec.recovery) traits.choice = Choice::escaping;
    return traits;
}

}  // namespace

std::unique_ptr<Routing> FallbackRouting::make(const Topology& topology, const NetworkSpec& spec,
                                               const MakeMain& make_main) {
    Lifetimes lifetimes{topology, spec};
    auto reserve = std::make_unique<UpDownRouting>(topology, lifetimes, 0);
    auto main = make_main(vcs_beside(*reserve, spec.vcs));
    if (spec.recovery && main->traits().choice == Choice::escaping) {
        throw InputError{"network.recovery has no effect with " + spec.routing +
                         " routing, which has escape channels; leave it out"};
    }
    return std::make_unique<FallbackRouting>(topology, spec, std::move(lifetimes), std::move(main),
                                             std::move(reserve));
}

FallbackRouting::FallbackRouting(const Topology& topology, const NetworkSpec& spec, Lifetimes lifetimes,
                                 std::unique_ptr<Routing> main, std::unique_ptr<UpDownRouting> reserve)
    : Routing{traits_of(*main, *reserve, spec)},
      topology_{topology},
      wiring_{topology},
      lifetimes_{std::move(lifetimes)},
      up_down_{*reserve},
      main_vcs_{vcs_beside(up_down_, spec.vcs)},
      main_{std::move(main), topology, 0, main_vcs_, spec.vcs},
      reserve_{std::move(reserve), topology, main_vcs_, up_down_.traits().classes, spec.vcs},
      patience_{static_cast<std::uint16_t>(spec.recovery.value_or(0))} {}

void FallbackRouting::route(const Position& at, Hops& hops) const {
    if ((at.state & Packet::diverted) != 0)
        return divert(with_state(at, at.state ^ Packet::diverted), 0, hops);

    const auto first = std::ssize(hops);
    main_.route(at, hops);
    hops.erase(
        std::remove_if(hops.begin() + first, hops.end(), [&](const Hop& hop) { return is_barred(at, hop); }),
        hops.end());
    const std::span<Hop> open = std::span{hops}.subspan(first);
    if (!open.empty() && is_ejection(topology_, at.destination, at.router, open.front().port)) {
        open.front().escape = true;
    } else if (open.empty() ||
               (traits().choice == Choice::escaping && std::ranges::none_of(open, &Hop::escape))) {
        divert(with_state(at, 0), open.empty() ? 0 : patience_, hops);
    }
}

bool FallbackRouting::is_barred(const Position& at, const Hop& hop) const {
    const std::uint32_t channel = wiring_.channel_from(at.router, hop.port);
    if (channel == Wiring::no_channel) return false;
    return at.cycle >= lifetimes_.channels[channel] ||
           !up_down_.reaches(topology_.channels[channel].to.router, at.destination);
}

void FallbackRouting::divert(const Position& at, std::uint16_t patience, Hops& hops) const {
    for (Hop& hop : append(reserve_, at, hops)) {
        hop.state |= Packet::diverted;
        hop.rank = std::numeric_limits<std::uint8_t>::max();
        hop.escape = true;
        hop.patience = patience;
    }
}

std::vector<Cycle> FallbackRouting::changes() const {
    auto cycles = distinct_lifetimes(lifetimes_.channels);
    std::erase(cycles, never);
    std::ranges::reverse(cycles);
    return cycles;
}

}  // namespace weft

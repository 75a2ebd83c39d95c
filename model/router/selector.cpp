#include <weft/router/selector.hpp>

#include <algorithm>

#include <weft/router/congestion_map.hpp>

namespace weft {

Selector::Selector(RouterId router, unsigned lanes, OutputVcs& outputs, RouterContext& context)
    : outputs_{outputs},
      context_{context},
      random_{context.spec.seed, Random::Purpose::selection, router},
      options_(lanes) {}

void Selector::offer(unsigned lane, const Position& at, unsigned first_vc, Hops& hops) {
    if (hops.front().length != 0) keep_quickest(hops);
    const auto any_hop = [&] { return hops[random_.below(static_cast<std::uint32_t>(hops.size()))]; };
    if (context_.routing.is_oblivious()) {
        hops.assign(1, any_hop());
    } else if (context_.spec.selection == SelectionPolicy::better_of_two) {
        const Hop one = any_hop();
        const Hop other = any_hop();
        hops.assign(1, outputs_.queue(one.port) < outputs_.queue(other.port) ? one : other);
    }
    if (hops.size() == 1) return;

    if (!std::ranges::is_sorted(hops, {}, &Hop::rank)) std::ranges::stable_sort(hops, {}, &Hop::rank);
    const bool looks_ahead = context_.congestion != nullptr && hops[0].rank == hops[1].rank;
    std::vector<Option>& options = options_[lane];
    options.clear();
    for (const Hop& hop : hops) {
        const unsigned ahead =
            looks_ahead && hop.rank == hops[0].rank ? context_.congestion->ahead(at, hop) : 0;
        options.push_back({hop, at.cycle + hop.patience, ahead});
        options.back().hop.vcs <<= first_vc;
    }
}

void Selector::keep_quickest(Hops& hops) const {
    // Credits are out for a round trip even where nothing waits, so an empty queue must not count as none.
    const auto timed = std::ranges::find(hops, 0, &Hop::length);
    const unsigned idle = std::prev(timed)->threshold != 0 ? 0 : context_.spec.buffer / 2 + 1;
    hops.front() = *std::ranges::min_element(hops.begin(), timed, {}, [&](const Hop& hop) {
        return std::uint64_t{hop.length} * (outputs_.queue(hop.port) + idle) + hop.threshold;
    });
    hops.erase(hops.begin() + 1, timed);
}

Selector::Selection Selector::select(unsigned lane, Cycle now, Cycle& busy_until, unsigned room) {
    const bool weighs = context_.spec.selection != SelectionPolicy::random;
    Selection best;
    unsigned least = 0;
    unsigned ties = 0;
    for (const Option& option : options_[lane]) {
        if (best.hop != nullptr && option.hop.rank != best.hop->rank) break;
        if (now < option.from) {
            busy_until = std::max(busy_until, option.from);
            continue;
        }
        const Mask vcs = usable(option.hop, room);
        if (vcs == 0) continue;
        const unsigned cost =
            weighs ? outputs_.queue(option.hop.port) * CongestionMap::own_weight + option.ahead : 0;
        if (best.hop != nullptr && cost > least) continue;
        ties = best.hop != nullptr && cost == least ? ties + 1 : 1;
        least = cost;
        if (ties == 1 || random_.below(ties) == 0) best = {&option.hop, vcs};
    }
    return best;
}

Mask Selector::usable(const Hop& hop, unsigned room) {
    Mask vcs = outputs_.available(hop.port) & hop.vcs;
    if (room != 0) vcs = outputs_.with_room(hop.port, vcs, room);
    // A head behind another packet's flits could not ask for an escape channel.
    const bool must_be_empty = !hop.escape && context_.routing.traits().choice == Choice::escaping;
    return must_be_empty ? outputs_.empty(hop.port, vcs) : vcs;
}

}  // namespace weft

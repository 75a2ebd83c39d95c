#pragma once

#include <string>
#include <vector>

#include <weft/core/bits.hpp>
#include <weft/core/ring.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// Something that happens to a virtual channel of a link.
struct VcEvent {
    Cycle cycle;
    unsigned vc;
};

/// Calls `act(vc)` for the events that are due by `cycle`, and forgets them.
template <class Act>
void take_due(Ring<VcEvent>& events, Cycle cycle, Act act) {
    for (; !events.empty() && events.front().cycle <= cycle; events.pop_front()) act(events.front().vc);
}

/// A wire for each virtual channel, on which a receiver says whether it can take flits.
class OnOffSignals {
public:
    /// Throws InputError, which names `link`, if the buffer cannot hold what a round trip brings.
    OnOffSignals(unsigned vcs, unsigned buffer, unsigned round_trip, const std::string& link);

    /// The receiver's side: a buffer now holds `fill` flits. Returns whether its signal changes, which the
    /// sender then hears in cycle `heard`.
    bool watch(unsigned vc, unsigned fill, Cycle heard) {
        if ((said_ & bit(vc)) != 0 ? fill < off_from_ : fill > on_from_) return false;
        said_ ^= bit(vc);
        changes_.push_back({heard, vc});
        return true;
    }

    /// The sender's side: the virtual channels that are on in a cycle. It may only ask ever later ones.
    Mask on_in(Cycle cycle) {
        take_due(changes_, cycle, [this](unsigned vc) { heard_ ^= bit(vc); });
        return heard_;
    }

    [[nodiscard]] Mask said() const { return said_; }
    [[nodiscard]] Mask said_off() const { return said_ ^ all_; }
    [[nodiscard]] bool stops_at(unsigned fill) const { return fill >= off_from_; }

private:
    unsigned off_from_;  ///< It leaves room for the flits that are sent before the signal is heard.
    unsigned on_from_;   ///< It leaves flits to pass on until new ones come, if the buffer allows.
    Mask all_;
    Mask said_;
    Mask heard_;
    Ring<VcEvent> changes_;
};

}  // namespace weft

#pragma once

#include <array>
#include <map>
#include <vector>

#include <weft/fabric/link.hpp>
#include <weft/waveform/signal_values.hpp>

namespace weft {

/// Signals that are zero but for spans of time, which are known in advance: flits and credits on their way.
class Timeline {
public:
    using Slot = SignalValues::Slot;

    /// The slots that show a flit at one point, from the point's first.
    enum FlitSlot : Slot { valid, kind, packet, vc, flit_slots };
    static constexpr int packet_bits = 48;

    static std::uint64_t flit_value(char letter, std::uint64_t id, unsigned channel) {
        return id << 16U | channel << 8U | static_cast<unsigned char>(letter);
    }

    /// Most pulses of a cycle that are for the same kind of point begin together, which spares a search.
    enum Point { sent, on_wire, arrived, points };

    /// Of two pulses for one slot and span, the later counts. `wakes` is a member of the set that run() is
    /// given.
    void add_flit(Point point, Slot first, std::uint64_t value, TimeSpan span, unsigned wakes, Ticks now) {
        at(span.begin, recent_[point], now).flits.begins.push_back({first, wakes, value, span.end});
    }

    void add_credits(Slot slot, Mask channels, TimeSpan span, unsigned wakes) {
        at(span.begin, recent_[sent], span.begin).credits.begins.push_back({slot, wakes, channels, span.end});
    }

    /// Sets the signals to their values at a time. Returns when they next change, as far as is known.
    Ticks run(Ticks now, SignalValues& values, std::vector<Mask>& woken);

private:
    struct Pulse {
        Slot slot;
        unsigned wakes;
        std::uint64_t value;
        Ticks end;
    };

    struct Batch {
        std::vector<Pulse> begins;
        std::vector<Slot> ends;
    };

    struct Moment {
        Ticks time = never;
        Batch flits;
        Batch credits;
    };

    using Moments = std::map<Ticks, Moment>;

    Moment& at(Ticks time, Moment*& recent, Ticks now) {
        if (recent == nullptr || recent->time != time) [[unlikely]] {
            catch_up(now);
            recent = &find(time);
        }
        return *recent;
    }

    Moment& find(Ticks time);
    void retire_first();

    /// While the waveform pauses nothing is run. Moves what still matters of the past to the present.
    void catch_up(Ticks now);

    /// Plans the ends of the pulses that begin now, and drops the ends of those that another follows.
    void prepare(Batch Moment::*which, Ticks now, Mask* woken);
    static void show(const Moment& moment, SignalValues& values);

    Moments moments_;
    std::vector<Moments::node_type> spare_;  ///< They keep their memory, and their place in it.
    std::array<Moment*, points> recent_{};
    std::vector<Ticks> until_;  ///< By slot: the end of its latest pulse.
};

}  // namespace weft

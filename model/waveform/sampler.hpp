#pragma once

#include <deque>
#include <functional>
#include <vector>

#include <weft/waveform/link_probe.hpp>

namespace weft {

/// Keeps a waveform's values up to date. It looks at a port only from when a flit reaches it until it is at
/// rest again.
class Sampler {
public:
    using Slot = SignalValues::Slot;

    /// The place of a router or interface in the list of those that are shown.
    using Module = std::uint32_t;

    /// An input's slots are a flit's, and then each virtual channel's fill.
    static constexpr Slot first_fill = Timeline::flit_slots;

    /// An output's are a flit's, the virtual channels that are held, and each one's credits.
    static constexpr Slot held = Timeline::flit_slots;
    static constexpr Slot first_credits = held + 1;

    /// `links` is the most that will be probed.
    explicit Sampler(std::size_t links);

    Module add_module();
    LinkProbe& add_link(Link& link, const PacketTable& packets);

    // These return the first of their slots.
    Slot add_input(LinkProbe& link, Module module, const InputBuffers& buffers, unsigned port, unsigned vcs);
    Slot add_output(LinkProbe& link, Module module, const OutputVcs& channels, unsigned port, unsigned vcs);
    Slot add_gauge(std::function<std::uint64_t()> read);

    // Parts with state of their own can change their ports at any time.
    void always_look_at(const LinkProbe& link) { restless_links_.push_back(&link); }
    void always_look_at(Module module) { restless_modules_.push_back(module); }

    /// Has the next sample look everywhere, as it must after a pause.
    void look_everywhere();

    /// Sets the values to those of the present. Returns when they next change, as far as is known.
    Ticks sample(Ticks now);

    SignalValues& values() { return values_; }

private:
    struct Input {
        FifoRow fifos;
        std::size_t slots;
        unsigned vcs;
        Module module;

        /// Returns whether the port is at rest.
        bool show(SignalValues::Pen& pen) const;
    };

    struct Output {
        const OutputVcs* channels;
        unsigned port;
        unsigned vcs;
        Slot slots;
        unsigned all_credits;  ///< Of a virtual channel at rest.

        bool show(SignalValues::Pen& pen) const;
    };

    struct Reading {
        Slot slot;
        std::function<std::uint64_t()> read;
    };

    void wake_held_outputs();

    SignalValues values_;
    Timeline timeline_;
    std::deque<LinkProbe> links_;
    std::vector<Input> inputs_;
    std::vector<Output> outputs_;
    std::vector<std::vector<unsigned>> outputs_of_;  ///< By module.
    std::vector<Reading> gauges_;
    std::vector<const LinkProbe*> restless_links_;
    std::vector<Module> restless_modules_;
    unsigned words_;                ///< Of a set of links.
    std::vector<Mask> busy_ports_;  ///< A word that is not read, then a set of inputs, then one of outputs.
    std::vector<Mask> busy_modules_;
};

}  // namespace weft

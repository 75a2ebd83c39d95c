#include <weft/waveform/sampler.hpp>

namespace weft {
namespace {

void insert(Mask* set, unsigned member, bool wanted = true) {
    set[member / mask_bits] |= static_cast<Mask>(wanted) << member % mask_bits;
}

/// Removes the members for which `visit` returns true.
template <class Visit>
void remove_if(Mask* set, std::size_t words, Visit visit) {
    for (unsigned word = 0; word < words; ++word) {
        Mask kept = 0;
        for (const unsigned index : BitsOf{set[word]})
            kept |= static_cast<Mask>(!visit(word * mask_bits + index)) << index;
        set[word] = kept;
    }
}

}  // namespace

Sampler::Sampler(std::size_t links)
    : words_{words_for(static_cast<unsigned>(links))}, busy_ports_(1 + std::size_t{2} * words_) {}

Sampler::Module Sampler::add_module() {
    outputs_of_.emplace_back();
    busy_modules_.resize(words_for(static_cast<unsigned>(outputs_of_.size())));
    return static_cast<Module>(outputs_of_.size() - 1);
}

LinkProbe& Sampler::add_link(Link& link, const PacketTable& packets) {
    return links_.emplace_back(link, packets, timeline_, values_.add(LinkProbe::credit + 1));
}

Sampler::Slot Sampler::add_input(LinkProbe& link, Module module, const InputBuffers& buffers, unsigned port,
                                 unsigned vcs) {
    link.receiver = {values_.add(first_fill + vcs), static_cast<unsigned>(mask_bits + inputs_.size())};
    inputs_.push_back({buffers.fifos().from(port * vcs), link.receiver.flit, vcs, module});
    return link.receiver.flit;
}

Sampler::Slot Sampler::add_output(LinkProbe& link, Module module, const OutputVcs& channels, unsigned port,
                                  unsigned vcs) {
    const auto number = static_cast<unsigned>(outputs_.size());
    link.sender = {values_.add(first_credits + vcs), (1 + words_) * mask_bits + number};
    outputs_.push_back({&channels, port, vcs, link.sender.flit, channels.credits(port, 0)});
    outputs_of_[module].push_back(number);
    return link.sender.flit;
}

Sampler::Slot Sampler::add_gauge(std::function<std::uint64_t()> read) {
    gauges_.push_back({values_.add(1), std::move(read)});
    return gauges_.back().slot;
}

void Sampler::look_everywhere() {
    for (const LinkProbe& link : links_) {
        insert(busy_ports_.data(), link.sender.watch);
        insert(busy_ports_.data(), link.receiver.watch);
    }
}

inline bool Sampler::Input::show(SignalValues::Pen& pen) const {
    const Input own = *this;  // which no write of the pen's can change
    // In the step in which a flit arrives, a free-running clock's edge may be yet to come.
    std::uint64_t unrest = pen.values[own.slots + Timeline::valid];
    for (unsigned vc = 0; vc < own.vcs; ++vc) {
        const unsigned fill = own.fifos[vc].fill();
        pen.set(own.slots + first_fill + vc, fill);
        unrest |= fill;
    }
    return unrest == 0;
}

inline bool Sampler::Output::show(SignalValues::Pen& pen) const {
    const Output own = *this;
    const std::size_t first = own.slots;
    std::uint64_t unrest = own.channels->held(own.port);
    pen.set(first + held, unrest);
    for (unsigned vc = 0; vc < own.vcs; ++vc) {
        const unsigned credits = own.channels->credits(own.port, vc);
        pen.set(first + first_credits + vc, credits);
        unrest |= credits ^ own.all_credits;
    }
    return unrest == 0;
}

[[gnu::flatten]] Ticks Sampler::sample(Ticks now) {
    const Ticks next_change = timeline_.run(now, values_, busy_ports_);
    for (const LinkProbe* link : restless_links_) insert(busy_ports_.data(), link->sender.watch);
    for (const Module module : restless_modules_) insert(busy_modules_.data(), module);

    SignalValues::Pen pen = values_.open(values_.size());
    remove_if(&busy_ports_[1], words_, [&](unsigned input) {
        insert(busy_modules_.data(), inputs_[input].module);
        return inputs_[input].show(pen);
    });
    wake_held_outputs();
    remove_if(&busy_ports_[1 + words_], words_, [&](unsigned output) { return outputs_[output].show(pen); });
    for (const Reading& gauge : gauges_) pen.set(gauge.slot, gauge.read());
    values_.close(pen);
    return next_change;
}

/// A router with a flit at an input takes a virtual channel before that output's link sees anything.
void Sampler::wake_held_outputs() {
    Mask* const busy_outputs = &busy_ports_[1 + words_];
    remove_if(busy_modules_.data(), busy_modules_.size(), [&](Module module) {
        for (const unsigned number : outputs_of_[module])
            insert(busy_outputs, number, outputs_[number].channels->held(outputs_[number].port) != 0);
        return true;
    });
}

}  // namespace weft

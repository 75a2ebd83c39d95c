#pragma once

#include <deque>

#include "testbenches/traffic/classes_spec.hpp"
#include "testbenches/traffic/synthetic_source.hpp"

namespace weft {

/// A packet's class and kind, as its tag holds them.
struct ClassTag {
    static constexpr unsigned write = 1;
    static constexpr unsigned reply = 2;
    static constexpr unsigned kinds = 4;

    static unsigned class_of(const Packet& packet) { return static_cast<unsigned>(packet.tag / kinds); }
    static bool is_reply(const Packet& packet) { return (packet.tag & reply) != 0; }
};

/// One class's queue at one node. Replies go ahead of new packets.
class ClassSource final : public PacketSource {
public:
    /// The kinds of packet are spread over the virtual networks: reads, writes, and then the replies to each.
    ClassSource(unsigned index, const ClassRole& role, unsigned virtual_networks, Random random)
        : role_{role}, random_{random}, index_{index}, virtual_networks_{virtual_networks} {}

    /// Sends the packets of `stream`, whose cycle 0 is `start`.
    void open(SyntheticSource& stream, Cycle start);

    /// Sends the next `packets` of `stream` as fast as it can, with at most `window` unfinished unless that
    /// is 0.
    void open_batch(SyntheticSource& stream, Cycle start, std::uint64_t packets, std::uint64_t window);

    void stop_at(Cycle end);

    /// Takes a packet that has not left yet and is no reply, if there is one.
    std::optional<Packet> withdraw();

    void answer(const Packet& request);

    /// Frees a place in a batch's window. Returns whether there is one.
    bool finish(Cycle now);

    unsigned choose(Cycle now) override;
    Packet take() override;
    [[nodiscard]] unsigned chosen_kind() const {
        return reply_chosen_ ? replies_.front().tag % ClassTag::kinds : kind_;
    }

private:
    [[nodiscard]] Cycle next_new() const;
    [[nodiscard]] unsigned network_of(unsigned kind) const {
        return kind * virtual_networks_ / ClassTag::kinds;
    }
    Packet take_new();
    Packet take_reply();
    void draw_kind() { kind_ = role_.replies && random_.chance(role_.write_share) ? ClassTag::write : 0; }
    void update_due() {
        set_due(std::min(next_new(), replies_.empty() ? never : replies_.front().created + 1));
    }

    struct Batch {
        std::uint64_t left;
        std::uint64_t unused_places;  ///< In the window.
        bool windowed;
        std::deque<Cycle> freed_places{};  ///< From when each can be used again.
    };

    ClassRole role_;
    Random random_;
    unsigned index_;
    unsigned virtual_networks_;
    unsigned kind_ = 0;  ///< Of the next new packet.
    SyntheticSource* stream_ = nullptr;
    std::optional<Batch> batch_;
    std::deque<Packet> replies_;
    bool reply_chosen_ = false;
    Cycle start_ = 0;
    Cycle untried_ = 0;  ///< The first cycle that may yet bring a packet of a batch.
};

}  // namespace weft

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
    struct Batch {
        std::uint64_t left;
        std::uint64_t unused_places;  ///< In the window.
        bool windowed;
        std::deque<Cycle> freed_places{};  ///< From when each can be used again.
    };

    /// What the classes of a node have in common.
    struct Node {
        unsigned virtual_networks;
        bool by_age;
        std::uint32_t packets_sent = 0;
        std::optional<Batch> batch{};

        /// Sends `packets` as fast as it can, with at most `window` unfinished unless that is 0.
        void start_batch(std::uint64_t packets, std::uint64_t window) {
            batch = Batch{packets, window != 0 ? window : packets, window != 0};
        }
    };

    /// The kinds of packet are spread over the virtual networks: reads, writes, and then the replies to each.
    /// A fifth is for the classes without replies.
    ClassSource(unsigned index, const ClassRole& role, Node& node, Random random)
        : role_{role}, random_{random}, index_{index}, node_{&node} {}

    /// Sends the packets of `stream`, whose cycle 0 is `start`; in a batch, with no pauses.
    void open(SyntheticSource& stream, Cycle start);

    void stop_at(Cycle end);

    /// Takes a packet that has not left yet and is no reply, if there is one.
    std::optional<Packet> withdraw();

    void answer(const Packet& request);

    /// Makes the next packet of the node's batch, if this class has none and the window has a place. Returns
    /// whether it has.
    bool claim();

    void tail_left(Cycle now) { first_in_queue_ = now + 1; }

    unsigned choose(Cycle now) override;
    [[nodiscard]] std::int64_t precedence() const override {
        return slack() + (node_->by_age ? static_cast<std::int64_t>(due()) : 0);
    }
    Packet take() override;
    [[nodiscard]] unsigned chosen_kind() const {
        return reply_chosen_ ? replies_.front().tag % ClassTag::kinds : kind_;
    }

private:
    [[nodiscard]] Cycle next_new() const;
    [[nodiscard]] unsigned network_of(unsigned kind) const {
        if (node_->virtual_networks <= ClassTag::kinds)
            return kind * node_->virtual_networks / ClassTag::kinds;
        return role_.replies ? kind : ClassTag::kinds;
    }
    [[nodiscard]] std::int32_t slack() const {
        return static_cast<std::int32_t>((role_.by_sequence ? node_->packets_sent : 0) - role_.priority);
    }
    Packet take_new();
    Packet take_reply();
    void draw_kind() { kind_ = role_.replies && random_.chance(role_.write_share) ? ClassTag::write : 0; }
    void update_due() {
        set_due(std::min(next_new(), replies_.empty() ? never : replies_.front().created + 1));
    }

    ClassRole role_;
    Random random_;
    unsigned index_;
    Node* node_;
    unsigned kind_ = 0;  ///< Of the next new packet.
    SyntheticSource* stream_ = nullptr;
    std::deque<Packet> replies_;
    bool reply_chosen_ = false;
    Cycle first_asked_ = never;  ///< For the next packet.
    Cycle start_ = 0;
    Cycle first_in_queue_ = 0;  ///< From when the next packet is.
    Cycle claimed_ = never;     ///< When its next packet of a batch was made.
    Cycle untried_ = 0;         ///< The first cycle that may yet bring a packet of a batch.
};

}  // namespace weft

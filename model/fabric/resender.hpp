#pragma once

#include <deque>
#include <vector>

#include <weft/core/packet_table.hpp>
#include <weft/fabric/level.hpp>
#include <weft/fabric/link.hpp>
#include <weft/router/bit_errors.hpp>

namespace weft {

/// Resends damaged packets from end to end. A destination discards a packet whose checksum fails, and sends a
/// nack of one flit back through the network. The source then sends the packet again.
///
/// A packet is given this as its sink when it is first damaged, so the others cost the interfaces nothing.
class Resender final : PacketSink {
public:
    Resender(const NetworkSpec& spec, PacketTable& packets, Level& level)
        : spec_{spec}, packets_{packets}, level_{level} {}

    /// Lets a link damage the flits that cross it.
    void add_noise(Link& link, bool leads_to_node);

    /// The creation cycle of the oldest packet that has been damaged and not yet delivered, or `never`.
    [[nodiscard]] Cycle oldest() const { return originals_.oldest(); }

    /// The flits that have left for their node in undamaged packets.
    [[nodiscard]] std::uint64_t good_flits() const { return good_flits_; }

private:
    enum class State { intact, damaged, nacked };

    class Noise final : public LinkObserver {
    public:
        Noise(Resender& resender, std::uint32_t link, bool leads_to_node)
            : resender_{resender}, errors_{resender.spec_, link}, leads_to_node_{leads_to_node} {}

    private:
        void flit_sent(unsigned vc, Flit flit, const Passage& passage) override;
        void credit_sent(unsigned /*vc*/, TimeSpan /*sent*/) override {}

        Resender& resender_;
        BitErrors errors_;
        bool leads_to_node_;
    };

    bool admit(const Packet& packet) override;
    void receive(const Packet& packet) override;
    void lose(const Packet& packet) override;

    [[nodiscard]] State state_of(const Packet& packet) const {
        return packet.sink == this ? states_[packet.tag] : State::intact;
    }
    void damage(Packet& packet);

    /// Forgets the original of a packet that has ended its last trip, and returns it.
    Packet finish(const Packet& packet);

    const NetworkSpec& spec_;
    PacketTable& packets_;
    Level& level_;
    std::deque<Noise> noise_;
    PacketTable originals_;      ///< A packet's tag is its handle here.
    std::vector<State> states_;  ///< By that handle.
    std::uint64_t good_flits_ = 0;
};

}  // namespace weft

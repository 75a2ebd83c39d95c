#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <weft/core/packet_queue.hpp>
#include <weft/fabric/network_interface.hpp>
#include <weft/routing/random_dice.hpp>

namespace weft {

/// By packet, how many flits have reached its destination.
using ArrivedFlits = std::vector<std::uint16_t>;

/// The interface to a network that cannot hold a flit back. It takes every flit, in any order, and puts the
/// packets together. Those that a sink refuses wait here. A kind supplies the way of sending.
class UnbufferedInterface : public NetworkInterface {
public:
    void send(const Packet& packet) override;
    void attach(PacketSource& source) override;
    void resume() override;
    bool tick(Cycle now);

    [[nodiscard]] const InputBuffers& inputs() const override { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const override { return outputs_; }
    [[nodiscard]] Cycle oldest_waiting() const override;

protected:
    UnbufferedInterface(const sc_core::sc_module_name& name, const InterfaceSite& site, ArrivedFlits& arrived,
                        unsigned credits);

    /// One cycle of sending. Returns whether there is more to do.
    virtual bool transmit(Cycle now) = 0;

    /// Hears of a flit on a lane other than that of data.
    virtual void receive_control(unsigned /*lane*/, Cycle /*now*/) {}

    /// Whether there is a flit to send next. Between packets it starts one, or sets the alarm for one.
    bool has_flit(Cycle now);
    [[nodiscard]] Flit next_flit() const { return *next_; }
    Flit take_flit();

    /// The state with which a flit of this packet sets out on a route.
    RouteState start_route(Flit flit);

    void wake_at(Cycle cycle) { clock_.wake_at(process_, cycle); }
    void hear_credits(InputBuffers& signals) { ports().hear_credits(signals, signals.lanes(), process_); }

    RouterContext& context_;
    OutputVcs outputs_;

private:
    struct VirtualNetwork {
        PacketQueue queue;
        PacketSource* source = &queue;
        std::deque<PacketHandle> whole;  ///< Put together, and not yet taken by their sinks.
    };

    void expect(Cycle due);
    void start_packet(VirtualNetwork& network, Cycle now);
    void reassemble(Flit flit, Cycle now);
    void hand_over(VirtualNetwork& network, Cycle now);

    ClockDomain& clock_;
    ArrivedFlits& arrived_;
    InputBuffers inputs_;
    ProcessId process_;
    RandomDice dice_;
    std::vector<VirtualNetwork> networks_;
    std::size_t turn_ = 0;
    std::optional<Flit> next_;
    Cycle alarm_ = never;
    std::deque<Cycle> resumes_;
};

}  // namespace weft

#pragma once

#include <systemc>
#include <vector>

#include <weft/core/packet_queue.hpp>
#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/ports.hpp>
#include <weft/router/router_context.hpp>
#include <weft/routing/random_dice.hpp>

namespace weft {

/// Joins a node to its router: cuts packets into flits and gathers them again, one flit per cycle each way.
/// Each virtual network has a queue, which sends one packet at a time; the queues take turns by the flit.
class NetworkInterface final : public sc_core::sc_module, private Clocked {
public:
    NetworkInterface(const sc_core::sc_module_name& name, NodeId node, RouterContext& context,
                     ClockDomain& clock);

    FlitTargetSocket& in() { return ports_.input(0); }
    FlitInitiatorSocket& out() { return ports_.output(0); }

    void send(const Packet& packet);
    void attach(PacketSource& source);
    void resume();

    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }

    /// The creation cycle of the oldest packet that has not begun to leave, or `never`.
    [[nodiscard]] Cycle oldest_waiting() const;

private:
    struct Sender {
        PacketSource* source = nullptr;
        Mask vcs = 0;
        Flit next{};
        bool sending = false;
        Cycle alarm = never;  ///< The cycle for which a wake-up was last set.
    };

    void start_of_simulation() override { ports_.find_shortcuts(); }
    bool tick(Cycle now) override;

    bool inject(Cycle now);
    bool start_packet(Sender& sender, Cycle now);
    bool has_work_after(Sender& sender, Cycle now);
    bool eject(Cycle now);
    void wake_for(Sender& sender);

    RouterContext& context_;
    ClockDomain& clock_;
    InputBuffers inputs_;
    OutputVcs outputs_;
    Ports ports_;
    std::vector<Sender> senders_;  ///< By virtual network.
    unsigned next_sender_ = 0;
    unsigned next_input_vc_ = 0;
    Mask admitted_ = 0;  ///< Input virtual channels whose packet the sink has agreed to take.
    Mask refused_ = 0;
    Cycle resume_at_ = never;  ///< When the refused are next asked again.
    Cycle last_resume_ = 0;
    RandomDice dice_;
    std::vector<PacketQueue> queues_;
};

}  // namespace weft

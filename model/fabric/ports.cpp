#include <weft/fabric/ports.hpp>

namespace weft {

class Ports::Input final : public FlitForward {
public:
    Input(const std::string& name, Scheduler& scheduler, FlitEntrance entrance)
        : socket{name.c_str()}, scheduler_{scheduler}, entrance_{entrance} {
        socket.bind(*this);
    }

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        scheduler_.post_flit(entrance_, vc, flit, cycle);
    }
    FlitEntrance* direct_flit_entrance() override { return &entrance_; }

    FlitTargetSocket socket;

private:
    Scheduler& scheduler_;
    FlitEntrance entrance_;
};

class Ports::Output final : public FlitBackward {
public:
    Output(const std::string& name, Scheduler& scheduler, CreditEntrance entrance)
        : socket{name.c_str()}, scheduler_{scheduler}, entrance_{entrance} {
        socket.bind(*this);
    }

    /// Without counters, the entrance only takes the latency of a folded link, and each credit comes by a
    /// call.
    void divert(FifoRow signals) {
        signals_ = signals;
        entrance_.counters = nullptr;
    }

    void nb_transport_bw(unsigned vc, Cycle cycle) override {
        if (signals_) return scheduler_.post_flit({signals_, entrance_.latency}, vc, {}, cycle);
        scheduler_.post_credit(entrance_, vc, cycle);
    }
    CreditEntrance* direct_credit_entrance() override { return &entrance_; }

    FlitInitiatorSocket socket;

private:
    Scheduler& scheduler_;
    CreditEntrance entrance_;
    FifoRow signals_;
};

Ports::Ports(Scheduler& scheduler, unsigned inputs, unsigned outputs, Arena& arena)
    : scheduler_{&scheduler},
      flit_shortcuts_{arena.array<FlitEntrance>(outputs)},
      credit_shortcuts_{arena.array<CreditEntrance>(inputs)},

      inputs_(inputs),
      outputs_(outputs) {}

Ports::~Ports() = default;

void Ports::add_input(unsigned port, const std::string& name, InputBuffers& buffers, unsigned vcs,
                      ProcessId reader) {
    const FlitEntrance entrance{buffers.fifos().from(port * vcs), 0};
    for (unsigned vc = 0; vc < vcs; ++vc) entrance.fifos[vc].reader = reader;
    inputs_[port] = std::make_unique<Input>(name, *scheduler_, entrance);
}

void Ports::add_output(unsigned port, const std::string& name, OutputVcs& vcs, unsigned credit_delay) {
    outputs_[port] =
        std::make_unique<Output>(name, *scheduler_, CreditEntrance{vcs.counters(port), credit_delay});
}

void Ports::hear_credits(InputBuffers& signals, unsigned vcs, ProcessId reader) {
    for (unsigned lane = 0; lane < signals.lanes(); ++lane) signals.fifos()[lane].reader = reader;
    for (unsigned port = 0; port < outputs_.size(); ++port) {
        if (outputs_[port]) outputs_[port]->divert(signals.fifos().from(port * vcs));
    }
}

FlitTargetSocket& Ports::input(unsigned port) {
    return inputs_[port]->socket;
}

FlitInitiatorSocket& Ports::output(unsigned port) {
    return outputs_[port]->socket;
}

bool Ports::find_shortcuts() {
    bool all = true;
    for (unsigned port = 0; port < outputs_.size(); ++port) {
        if (!outputs_[port]) continue;
        if (const auto* entrance = output(port)->direct_flit_entrance()) flit_shortcuts_[port] = *entrance;
        all = all && flit_shortcuts_[port].fifos;
    }
    for (unsigned port = 0; port < inputs_.size(); ++port) {
        if (!inputs_[port]) continue;
        if (const auto* entrance = input(port)->direct_credit_entrance()) credit_shortcuts_[port] = *entrance;
        all = all && credit_shortcuts_[port].counters != nullptr;
    }
    if (!all) find_peers();
    return all;
}

void Ports::find_peers() {
    peers_ = std::make_unique<Peer[]>(std::max(inputs_.size(), outputs_.size()));  // NOLINT(*-avoid-c-arrays)
    for (unsigned port = 0; port < outputs_.size(); ++port) {
        if (outputs_[port]) peers_[port].downstream = output(port).operator->();
    }
    for (unsigned port = 0; port < inputs_.size(); ++port) {
        if (inputs_[port]) peers_[port].upstream = input(port).operator->();
    }
}

void Ports::transport_flit(unsigned output, unsigned vc, Flit flit, Cycle cycle) {
    peers_[output].downstream->nb_transport_fw(vc, flit, cycle);
}

void Ports::transport_credit(unsigned input, unsigned vc, Cycle cycle) {
    peers_[input].upstream->nb_transport_bw(vc, cycle);
}

}  // namespace weft

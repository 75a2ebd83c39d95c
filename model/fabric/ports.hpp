#pragma once

#include <memory>
#include <string>
#include <vector>

#include <weft/fabric/flit_protocol.hpp>

namespace weft {

/// A module's flit sockets. What comes in lands in its buffers and credit counters at the annotated cycle.
class Ports {
public:
    Ports(Scheduler& scheduler, Scheduler::ModuleId owner, unsigned inputs, unsigned outputs, Arena& arena);
    ~Ports();

    /// Creates the socket of an input or output. Ports that have none are never used.
    void add_input(unsigned port, const std::string& name, InputBuffers& buffers, unsigned vcs);
    void add_output(unsigned port, const std::string& name, OutputVcs& vcs, unsigned credit_delay);

    FlitTargetSocket& input(unsigned port);
    FlitInitiatorSocket& output(unsigned port);

    /// Asks the bound sockets for direct entrances. Call it after elaboration.
    void find_shortcuts();

    void send_flit(unsigned output, Flit flit, unsigned delay) {
        const FlitEntrance& shortcut = flit_shortcuts_[output];
        if (shortcut.buffers != nullptr) [[likely]] {
            shortcut.post(*scheduler_, flit, delay);
        } else {
            transport_flit(output, flit, delay);
        }
    }

    void send_credit(unsigned input, unsigned vc, unsigned delay) {
        const CreditEntrance& shortcut = credit_shortcuts_[input];
        if (shortcut.counters != nullptr) [[likely]] {
            shortcut.post(*scheduler_, vc, delay);
        } else {
            transport_credit(input, vc, delay);
        }
    }

    void keep_clock_until(Cycle cycle) { scheduler_->keep_clock_until(cycle); }
    [[nodiscard]] Scheduler::ModuleId owner() const { return owner_; }

private:
    class Input;
    class Output;

    void transport_flit(unsigned output, Flit flit, unsigned delay);
    void transport_credit(unsigned input, unsigned vc, unsigned delay);

    Scheduler* scheduler_;
    FlitEntrance* flit_shortcuts_;
    CreditEntrance* credit_shortcuts_;
    Scheduler::ModuleId owner_;
    std::vector<std::unique_ptr<Input>> inputs_;
    std::vector<std::unique_ptr<Output>> outputs_;
};

}  // namespace weft

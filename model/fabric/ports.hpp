#pragma once

#include <memory>
#include <string>
#include <vector>

#include <weft/fabric/flit_protocol.hpp>

namespace weft {

/// Makes a router or an interface in its network's arena.
template <class Module, class Site, class... Extras>
std::unique_ptr<Module> make_module(const char* name, const Site& site, Extras&&... extras) {
    return std::unique_ptr<Module>{new (site.context.arena)
                                       Module(name, site, std::forward<Extras>(extras)...)};
}

/// A module's flit sockets. What comes in lands in its buffers and credit counters at the annotated cycle.
class Ports {
public:
    Ports(Scheduler& scheduler, unsigned inputs, unsigned outputs, Arena& arena);
    ~Ports();

    /// Creates the socket of an input or output. Ports that have none are never used.
    void add_input(unsigned port, const std::string& name, InputBuffers& buffers, unsigned vcs,
                   ProcessId reader);
    void add_output(unsigned port, const std::string& name, OutputVcs& vcs, unsigned credit_delay);

    /// Makes the outputs' credits land as flits in `signals`, where they wake `reader`. Call it in the
    /// module's constructor.
    void hear_credits(InputBuffers& signals, unsigned vcs, ProcessId reader);

    FlitTargetSocket& input(unsigned port);
    FlitInitiatorSocket& output(unsigned port);

    /// Asks the bound sockets for direct entrances. Call it after elaboration. Returns whether all grant one.
    bool find_shortcuts();
    [[nodiscard]] const FlitEntrance* flit_entrances() const { return flit_shortcuts_; }
    [[nodiscard]] const CreditEntrance* credit_entrances() const { return credit_shortcuts_; }
    Scheduler& scheduler() { return *scheduler_; }

    void send_flit(unsigned output, unsigned vc, Flit flit, Cycle cycle) {
        const FlitEntrance& shortcut = flit_shortcuts_[output];
        if (shortcut.fifos) [[likely]] {
            scheduler_->post_flit(shortcut, vc, flit, cycle);
        } else {
            transport_flit(output, vc, flit, cycle);
        }
    }

    void send_credit(unsigned input, unsigned vc, Cycle cycle) {
        const CreditEntrance& shortcut = credit_shortcuts_[input];
        if (shortcut.counters != nullptr) [[likely]] {
            scheduler_->post_credit(shortcut, vc, cycle);
        } else {
            transport_credit(input, vc, cycle);
        }
    }

    void keep_clock_until(Cycle cycle) { scheduler_->keep_clock_until(cycle); }

private:
    class Input;
    class Output;

    void find_peers();
    void transport_flit(unsigned output, unsigned vc, Flit flit, Cycle cycle);
    void transport_credit(unsigned input, unsigned vc, Cycle cycle);

    Scheduler* scheduler_;
    FlitEntrance* flit_shortcuts_;
    CreditEntrance* credit_shortcuts_;

    std::vector<std::unique_ptr<Input>> inputs_;
    std::vector<std::unique_ptr<Output>> outputs_;

    /// What the sockets are bound to, by port, if any has no shortcut. A socket is too large to stay in
    /// cache.
    struct Peer {
        FlitForward* downstream = nullptr;
        FlitBackward* upstream = nullptr;
    };
    std::unique_ptr<Peer[]> peers_;  // NOLINT(*-avoid-c-arrays)
};

}  // namespace weft

#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <systemc>
#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/core/types.hpp>

namespace weft {

class Fabric;
class InputBuffers;
class Link;
class LinkProbe;
class Network;
class OutputVcs;
struct FlitSignals;

/// The waveform signals of some routers, with their links and interfaces. Create it before the simulation
/// starts. A network that has no probe does no work for waveforms.
class FabricProbe : public sc_core::sc_module {
public:
    enum class Radix { binary, decimal, letter };

    struct Signal {
        std::string scope;  ///< The module's full name.
        std::string name;
        int width;
        Radix radix;
        const std::uint64_t* value;
    };

    /// Probes all routers if `routers` is empty. Throws InputError.
    FabricProbe(const sc_core::sc_module_name& name, Network& network,
                const std::vector<RouterId>& routers = {});

    /// For fabrics of one topology, such as that of a CollectiveNetwork.
    FabricProbe(const sc_core::sc_module_name& name, const std::vector<Fabric*>& fabrics,
                const std::vector<RouterId>& routers);
    ~FabricProbe() override;

    /// Adds the signals to a trace file, and keeps them up to date from now on.
    void trace(sc_core::sc_trace_file* file) const override;

    // The two halves of trace(). Until resume() all signals are zero.
    void add_to(sc_core::sc_trace_file* file) const;
    void resume() const;

    /// Stops updating the signals.
    void pause() { tracing_ = false; }

    [[nodiscard]] const std::vector<Signal>& signals() const { return signals_; }

private:
    /// A signal that mirrors a module's state.
    struct Mirror {
        std::function<std::uint64_t()> read;
        std::uint64_t value = 0;
    };

    void add_fabric(Fabric& fabric, const std::vector<bool>& chosen);
    LinkProbe& probe_of(Link& link);
    void add_input(const std::string& scope, const std::string& port, Link& link, const InputBuffers& buffers,
                   unsigned index);
    void add_output(const std::string& scope, const std::string& port, Link& link, const OutputVcs& vcs,
                    unsigned index);
    void add_flit(const std::string& scope, const std::string& prefix, const FlitSignals& flit);
    void add_mirror(Signal signal, std::function<std::uint64_t()> read);
    void add_gauges(const std::string& scope, std::vector<Gauge> gauges);
    void sample() const;

    Fabric* fabric_ = nullptr;  ///< The one whose signals are being added, and its lanes per port.
    int vcs_ = 0;
    int count_width_ = 0;
    std::vector<Signal> signals_;
    std::map<Link*, std::unique_ptr<LinkProbe>> links_;
    mutable std::deque<Mirror> mirrors_;  // SystemC declares trace() const
    mutable bool tracing_ = false;
    mutable sc_core::sc_event change_{"change"};
};

}  // namespace weft

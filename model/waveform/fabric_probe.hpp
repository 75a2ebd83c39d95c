#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <systemc>
#include <vector>

#include <weft/core/timebase.hpp>
#include <weft/core/types.hpp>
#include <weft/waveform/signal_values.hpp>

namespace weft {

class Fabric;
class Network;
class Sampler;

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
        SignalValues::Slot slot;
    };

    /// Hears of the changes in one step of time, once that is over.
    using Listener = std::function<void(Ticks time, const SignalValues& values)>;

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

    /// Stops updating the signals, and tells the listener of the last changes.
    void pause();

    void listen(Listener listener) { listener_ = std::move(listener); }

    /// Those of each module are together.
    [[nodiscard]] const std::vector<Signal>& signals() const { return signals_; }

private:
    void sample() const;
    void report_changes() const;

    std::unique_ptr<Sampler> sampler_;
    std::vector<Signal> signals_;
    Listener listener_;
    mutable bool tracing_ = false;  // SystemC declares trace() const
    mutable Ticks sampled_ = 0;
    mutable sc_core::sc_event change_{"change"};
    sc_core::sc_event changed_{"changed"};
};

}  // namespace weft

#pragma once

#include <optional>
#include <systemc>

#include <weft/core/gauge.hpp>
#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/ports.hpp>
#include <weft/router/need.hpp>
#include <weft/router/router_context.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Which of a router's ports have a link.
struct RouterWiring {
    std::vector<unsigned> inputs;
    std::vector<unsigned> outputs;
};

/// A router's place in its network.
struct RouterSite {
    RouterId id;
    const RouterShape& shape;
    const RouterWiring& wiring;
    RouterContext& context;
    ClockDomain& clock;
};

/// A router of any kind as a SystemC module: its sockets, and what waveforms and reports may see of it.
class Router : public sc_core::sc_module, public Arena::Resident {
public:
    FlitTargetSocket& in(unsigned port) { return ports_.input(port); }
    FlitInitiatorSocket& out(unsigned port) { return ports_.output(port); }

    [[nodiscard]] virtual const InputBuffers& inputs() const = 0;
    [[nodiscard]] virtual const OutputVcs& outputs() const = 0;

    /// Nothing where the lane's packet has no route yet, or the kind never waits for another router.
    [[nodiscard]] virtual std::optional<Need> need(unsigned lane) const = 0;
    [[nodiscard]] virtual std::vector<Gauge> gauges() const { return {}; }

    /// Whether threads may tick several at once.
    [[nodiscard]] virtual bool is_concurrent() const { return false; }

    Ports& ports() { return ports_; }

protected:
    Router(const sc_core::sc_module_name& name, const RouterSite& site);

    /// Creates the sockets. Flits land in `inputs` and wake `process`.
    void add_sockets(const RouterSite& site, InputBuffers& inputs, OutputVcs& outputs, ProcessId process);

private:
    void start_of_simulation() override { ports_.find_shortcuts(); }

    Ports ports_;
};

/// A router around a pipeline, which is a class like VcRouter: it is made from an id, a shape, the context
/// and any `extras`, and has step(), inputs(), outputs() and need().
template <class Pipeline>
class PipelinedRouter : public Router {
public:
    Pipeline& pipeline() { return pipeline_; }

    [[nodiscard]] const InputBuffers& inputs() const override { return pipeline_.inputs(); }
    [[nodiscard]] const OutputVcs& outputs() const override { return pipeline_.outputs(); }
    [[nodiscard]] std::optional<Need> need(unsigned lane) const override { return pipeline_.need(lane); }
    [[nodiscard]] std::vector<Gauge> gauges() const override {
        if constexpr (requires { pipeline_.gauges(); }) return pipeline_.gauges();
        return {};
    }

protected:
    template <class... Extras>
    PipelinedRouter(const sc_core::sc_module_name& name, const RouterSite& site, Extras&&... extras)
        : Router{name, site}, pipeline_{site.id, site.shape, site.context, std::forward<Extras>(extras)...} {}

    void connect(const RouterSite& site, ProcessId process) {
        add_sockets(site, pipeline_.inputs(), pipeline_.outputs(), process);
    }

private:
    Pipeline pipeline_;
};

/// Clocks a pipeline by its step().
template <class Pipeline>
class RouterOf final : public PipelinedRouter<Pipeline> {
public:
    template <class... Extras>
    RouterOf(const sc_core::sc_module_name& name, const RouterSite& site, Extras&&... extras)
        : PipelinedRouter<Pipeline>{name, site, std::forward<Extras>(extras)...} {
        this->connect(site, site.clock.attach("tick", *this));
    }

    bool tick(Cycle now) { return this->pipeline().step(now, this->ports()); }
};

}  // namespace weft

#include <queue>

#include <weft/fabric/unbuffered_mechanism.hpp>
#include <weft/router/deflection_router.hpp>
#include <weft/router/drop_router.hpp>
#include <weft/router/throttle.hpp>
#include <weft/routing/minimal.hpp>
#include <weft/topology/link_timing.hpp>

namespace weft {
namespace {

/// Fills the router's injection buffer, by credits.
class DeflectionInterface final : public UnbufferedInterface {
public:
    DeflectionInterface(const sc_core::sc_module_name& name, const InterfaceSite& site, ArrivedFlits& arrived)
        : UnbufferedInterface{name, site, arrived, site.context.spec.buffer},
          throttle_{site.context.spec.flow.throttle} {}

private:
    bool transmit(Cycle now) override {
        if (!has_flit(now)) return false;
        if (!throttle_.allows(now)) {
            ports().keep_clock_until(now + 1);
        } else if (outputs_.credits(0, 0) == 0) {
            throttle_.blocked(now);
        } else {
            outputs_.spend(0, 0, false);
            ports().send_flit(0, 0, take_flit(), now);
            throttle_.sent(now);
        }
        return true;
    }

    Throttle throttle_;
};

class Deflection : public UnbufferedMechanism {
public:
    Deflection(const NetworkSpec& spec, const Topology& topology)
        : wiring_{topology}, minimal_{make_minimal(topology, spec)} {}

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        return make_module<RouterOf<BlessRouter>>(name, site, wiring_, *minimal_);
    }

    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override {
        return make_module<DeflectionInterface>(name, site, arrived_);
    }

protected:
    Wiring wiring_;
    std::unique_ptr<Routing> minimal_;
};

/// Long enough for a golden flit to get out of a side buffer, and then from any router to any other.
Cycle golden_epoch(const NetworkSpec& spec, const Topology& topology, const Wiring& wiring) {
    Cycle slowest = 0;
    for (const Channel& channel : topology.channels) slowest = std::max<Cycle>(slowest, channel.latency);
    const auto farthest = [&](const Wiring::Links& links) {
        auto distances =
            Wiring::distances(links, {topology.terminals.front().ejection.router}, [](auto) { return true; });
        std::erase(distances, Wiring::unreachable);
        return Cycle{std::ranges::max(distances)};
    };
    const Cycle hops = farthest(wiring.inputs()) + farthest(wiring.outputs()) + 1;
    return Cycle{spec.flow.side_buffer} * (MinbdRouter::patience + 1) +
           (hops + 1) * (UnbufferedRouter::stages + slowest);
}

class Minbd final : public Deflection {
public:
    Minbd(const NetworkSpec& spec, const Topology& topology)
        : Deflection{spec, topology},
          nodes_{topology.nodes()},
          epoch_{golden_epoch(spec, topology, wiring_)} {}

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        return make_module<RouterOf<MinbdRouter>>(name, site, wiring_, *minimal_, nodes_, epoch_);
    }

private:
    NodeId nodes_;
    Cycle epoch_;
};

/// Sends dropped flits again, oldest first, before any new one.
class DropInterface final : public UnbufferedInterface {
public:
    DropInterface(const sc_core::sc_module_name& name, const InterfaceSite& site, ArrivedFlits& arrived,
                  Flights& flights)
        : UnbufferedInterface{name, site, arrived, 0},
          flights_{flights},
          throttle_{site.context.spec.flow.throttle},
          dropped_{Younger{{&site.context.packets}}} {}

    void nack(Flit flit, Cycle arrives) {
        nacks_.push({arrives, flit});
        ports().keep_clock_until(arrives);
        wake_at(arrives);
    }

private:
    struct Nack {
        Cycle arrives;
        Flit flit;

        bool operator<(const Nack& other) const { return arrives > other.arrives; }
    };

    struct Younger {
        OlderFlit older;

        bool operator()(Flit a, Flit b) const { return older(b, a); }
    };

    bool transmit(Cycle now) override {
        for (; !nacks_.empty() && nacks_.top().arrives <= now; nacks_.pop()) dropped_.push(nacks_.top().flit);
        if (dropped_.empty() && !has_flit(now)) return false;
        if (!throttle_.allows(now)) {
            ports().keep_clock_until(now + 1);
        } else if (dropped_.empty()) {
            launch(take_flit(), now);
            throttle_.sent(now);
        } else {
            launch(dropped_.top(), now);
            dropped_.pop();
            throttle_.sent_again(now);
        }
        return true;
    }

    void launch(Flit flit, Cycle now) {
        if (flit.is_tail()) context_.packets[flit.packet].routers = 0;
        flights_.launch(flit, start_route(flit));
        ports().send_flit(0, 0, flit, now);
    }

    Flights& flights_;
    Throttle throttle_;
    std::priority_queue<Nack> nacks_;  ///< On their way here.
    std::priority_queue<Flit, std::vector<Flit>, Younger> dropped_;
};

class Dropping final : public UnbufferedMechanism {
public:
    explicit Dropping(const Topology& topology) : interfaces_(topology.nodes()) {
        for (const RouterShape& shape : topology.routers) return_delays_.emplace_back(shape.inputs);
        const auto add = [this](Port input, unsigned latency) {
            return_delays_[input.router][input.index] = LinkTiming::output_register + latency;
        };
        for (const Channel& channel : topology.channels) add(channel.to, channel.latency);
        for (const Terminal& terminal : topology.terminals) add(terminal.injection, terminal.latency);
    }

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        const auto nack = [this, &packets = site.context.packets](Flit flit, Cycle arrives) {
            interfaces_[packets[flit.packet].source]->nack(flit, arrives);
        };
        return make_module<RouterOf<DropRouter>>(name, site, flights_, return_delays_[site.id], nack);
    }

    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override {
        auto interface = make_module<DropInterface>(name, site, arrived_, flights_);
        interfaces_[site.node] = interface.get();
        return interface;
    }

private:
    Flights flights_;
    std::vector<std::vector<unsigned>> return_delays_;
    std::vector<DropInterface*> interfaces_;
};

}  // namespace

std::unique_ptr<Mechanism> make_bufferless(const NetworkSpec& spec, const Topology& topology) {
    if (spec.flow.control == FlowControl::drop) return std::make_unique<Dropping>(topology);
    if (spec.flow.control == FlowControl::minbd) return std::make_unique<Minbd>(spec, topology);
    return std::make_unique<Deflection>(spec, topology);
}

}  // namespace weft

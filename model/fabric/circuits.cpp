#include <weft/fabric/unbuffered_mechanism.hpp>
#include <weft/router/circuit_router.hpp>

namespace weft {
namespace {

/// Keeps one circuit at a time, and answers the probes of others.
class CircuitInterface final : public UnbufferedInterface {
public:
    CircuitInterface(const sc_core::sc_module_name& name, const InterfaceSite& site, ArrivedFlits& arrived,
                     Flights& flights)
        : UnbufferedInterface{name, site, arrived, 0},
          flights_{flights},
          hold_{site.context.spec.flow.circuit_hold},
          signals_{circuit::lanes, 1, site.context.arena} {
        hear_credits(signals_);
    }

private:
    enum class State { closed, probing, sending, standing };

    void receive_control(unsigned lane, Cycle now) override {
        if (lane == circuit::probe) ports().send_credit(0, circuit::acknowledged, now);
    }

    bool transmit(Cycle now) override {
        if (raised(circuit::refused)) state_ = State::closed;
        if (raised(circuit::acknowledged)) state_ = State::sending;
        // One that comes before the acknowledgement was meant for an earlier circuit.
        wanted_ =
            (raised(circuit::wanted) || wanted_) && (state_ == State::sending || state_ == State::standing);

        const bool has_packet = has_flit(now);
        if (state_ == State::standing) {
            if (wanted_ || now >= expires_ || (has_packet && next_destination() != destination_)) {
                ports().send_flit(0, circuit::tear_down, last_, now);
                state_ = State::closed;
                return has_packet;
            }
            if (has_packet) state_ = State::sending;
        }
        if (state_ == State::closed && has_packet) send_probe(now);
        if (state_ != State::sending) return false;
        send_data(now);
        return true;
    }

    void send_probe(Cycle now) {
        const Flit probe{next_flit().packet, 0};
        flights_.launch(probe, start_route(probe));
        ports().send_flit(0, circuit::probe, probe, now);
        destination_ = next_destination();
        state_ = State::probing;
    }

    void send_data(Cycle now) {
        last_ = take_flit();
        ports().send_flit(0, circuit::data, last_, now);
        if (!last_.is_tail()) return;
        state_ = State::standing;
        expires_ = now + 1 + hold_;
        if (hold_ != 0) wake_at(expires_);
    }

    bool raised(circuit::Wire wire) {
        if (signals_.fill(wire) == 0) return false;
        signals_.pop(wire);
        return true;
    }

    [[nodiscard]] NodeId next_destination() const { return context_.packets[next_flit().packet].destination; }

    Flights& flights_;
    Cycle hold_;
    InputBuffers signals_;  ///< By wire.
    State state_ = State::closed;
    NodeId destination_ = 0;
    Flit last_{};
    Cycle expires_ = 0;
    bool wanted_ = false;
};

/// Its credit wires carry signals, which it must hear while it holds no flit.
class CircuitSwitch final : public PipelinedRouter<CircuitRouter> {
public:
    CircuitSwitch(const sc_core::sc_module_name& name, const RouterSite& site, Flights& flights)
        : PipelinedRouter{name, site, flights} {
        const ProcessId process = site.clock.attach("tick", *this);
        connect(site, process);
        ports().hear_credits(pipeline().signals(), circuit::lanes, process);
    }

    bool tick(Cycle now) { return pipeline().step(now, ports()); }
};

class Circuits final : public UnbufferedMechanism {
public:
    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        return make_module<CircuitSwitch>(name, site, flights_);
    }

    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override {
        return make_module<CircuitInterface>(name, site, arrived_, flights_);
    }

    [[nodiscard]] unsigned lanes_per_port(unsigned /*vcs*/) const override { return circuit::lanes; }

    [[nodiscard]] Cycle latency(const LoneTrip& trip) const override {
        const Cycle probe = UnbufferedMechanism::latency({trip.hops, 1, trip.links});
        const Cycle crossing = trip.hops + 1 + trip.links;
        return probe + (crossing + 1) + (crossing + trip.flits);
    }

private:
    Flights flights_;
};

}  // namespace

std::unique_ptr<Mechanism> make_circuits() {
    return std::make_unique<Circuits>();
}

}  // namespace weft

#include <fmt/format.h>

#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/core/packet_queue.hpp>
#include <weft/core/text.hpp>
#include <weft/fabric/ejector.hpp>
#include <weft/fabric/mechanism.hpp>
#include <weft/fabric/network_interface.hpp>
#include <weft/fabric/router.hpp>
#include <weft/router/handshake_router.hpp>
#include <weft/routing/random_dice.hpp>
#include <weft/routing/routings.hpp>

namespace weft {
namespace {

/// Sends one packet at a time, each on a random virtual channel. A flit follows once the router has taken
/// the one before into its buffer.
class HandshakeInjector {
public:
    HandshakeInjector(NodeId node, RouterContext& context, ClockDomain& clock, CycleMap /*cycles*/,
                      Ports& ports)
        : outputs_{1, context.port_vcs, HandshakeRouter::injection_depth(context.spec), VcRelease::tail_sent,
                   context.arena},
          ports_{ports},
          context_{context},
          clock_{clock},
          id_{clock.attach("inject", *this)},
          dice_{Random{context.spec.seed, Random::Purpose::routing, node}} {}

    void send(const Packet& packet) {
        queue_.push(packet);
        clock_.wake_at(id_, std::max(packet.created, clock_.upcoming_cycle()));
    }

    void attach(PacketSource& source) {
        source_ = &source;
        if (source.due() != never) clock_.wake_at(id_, std::max(source.due(), clock_.upcoming_cycle()));
    }

    bool tick(Cycle now) {
        if (!sending_ && source_->due() > now) {
            if (source_->due() != never && std::exchange(alarm_, source_->due()) != source_->due())
                clock_.scheduler().wake_at(id_, alarm_);
            return false;
        }
        if (now < acknowledged_ || outputs_.credits(0, vc_) == 0) return true;
        if (!sending_) start_packet(now);
        acknowledged_ = now + HandshakeRouter::flit_period;
        outputs_.spend(0, vc_, next_.is_tail());
        ports_.send_flit(0, vc_, next_, now);
        sending_ = next_.behind-- != 0;
        return true;
    }

    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] Cycle oldest_waiting() const { return source_->due(); }

private:
    // Every channel but the last one used has a credit, as that packet could not have begun otherwise.
    void start_packet(Cycle now) {
        const PacketHandle handle = context_.packets.add(source_->take());
        Packet& packet = context_.packets[handle];
        packet.injected = now;
        packet.routers = 0;
        packet.route_state = context_.routing.start(packet.source, packet.destination, dice_);
        if (context_.port_vcs > 1) vc_ = dice_.roll(context_.port_vcs);
        outputs_.take(0, vc_);
        next_ = {handle, packet.flits - 1U};
    }

    PacketQueue queue_;
    PacketSource* source_ = &queue_;
    bool sending_ = false;
    unsigned vc_ = 0;
    Flit next_{};
    Cycle acknowledged_ = 0;
    Cycle alarm_ = never;
    OutputVcs outputs_;
    Ports& ports_;
    RouterContext& context_;
    ClockDomain& clock_;
    ProcessId id_;
    RandomDice dice_;
};

struct HandshakeEjector : Ejector {
    HandshakeEjector(RouterContext& context, ClockDomain& clock, CycleMap cycles, Ports& ports)
        : Ejector{context, clock, cycles, ports, HandshakeRouter::ejection_depth(context.spec)} {}
};

void require(bool holds, std::string_view what) {
    if (!holds) throw InputError{fmt::format("handshake flow control needs {}; or use wormhole", what)};
}

void require_scope(const NetworkSpec& spec, const Topology& topology, const Routing& routing) {
    refuse_ignored(spec, {"network.router.", "network.domains", "network.link_width", "network.arbitration",
                          "network.priority_step", "network.fail_", "network.recovery", "network.timing",
                          "network.throttle"});
    const std::string name = lower_case(routing_name(topology, spec));
    if (name != "dyad" && spec.flow.congestion_threshold != FlowSpec{}.congestion_threshold)
        throw InputError{"network.congestion_threshold acts only on dyad routing; leave it out"};
    require(routing.traits().choice != Choice::escaping && name != "ugal",
            "a routing other than ugal and those with escape channels");
    require(spec.selection != SelectionPolicy::regional, "a selection other than regional");
    const auto is_usual = [&](double hertz) { return hertz == 0 || hertz == spec.clock_hertz; };
    for (const RouterShape& shape : topology.routers) {
        require(shape.inputs * spec.vcs <= mask_bits, "at most 64 virtual channels over a router's inputs");
        require(shape.drivers.empty(), "a topology without shared channels");
        require(is_usual(shape.clock_hertz), "one clock");
    }
    for (const Terminal& terminal : topology.terminals) require(is_usual(terminal.clock_hertz), "one clock");
    for (const Channel& channel : topology.channels) {
        require(is_usual(channel.clock_hertz), "one clock");
        require(channel.width_bytes == 0 || channel.width_bytes >= spec.flit_bytes,
                "links as wide as a flit");
    }
}

class Handshake final : public Mechanism {
public:
    explicit Handshake(const Topology& topology) {
        around_.routers.resize(topology.routers.size());
        for (const RouterShape& shape : topology.routers) around_.peers.emplace_back(shape.outputs);
        for (const Channel& channel : topology.channels)
            around_.peers[channel.from.router][channel.from.index] = channel.to;
    }

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        require(site.context.virtual_networks == 1, "one virtual network, so it carries no TLM transactions");
        return make_module<RouterOf<HandshakeRouter>>(name, site, around_);
    }

    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override {
        return make_module<InterfaceOf<HandshakeInjector, HandshakeEjector>>(name, site);
    }

    [[nodiscard]] Cycle latency(const LoneTrip& trip) const override {
        return trip.hops + 2 + trip.links + Cycle{HandshakeRouter::flit_period} * (trip.flits - 1);
    }

private:
    HandshakeRouter::Neighbourhood around_;
};

}  // namespace

std::unique_ptr<Mechanism> make_handshake(const NetworkSpec& spec, const Topology& topology,
                                          const Routing& routing) {
    require_scope(spec, topology, routing);
    return std::make_unique<Handshake>(topology);
}

}  // namespace weft

#include <weft/fabric/fabric.hpp>

#include <fmt/format.h>

#include <map>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/fabric/blockage.hpp>
#include <weft/fabric/link_protocol.hpp>
#include <weft/fabric/resender.hpp>
#include <weft/router/congestion_map.hpp>
#include <weft/router/stage_timing.hpp>

namespace weft {
namespace {

/// The most ports on any router, once the network is known to be within the limits.
unsigned checked_radix(const NetworkSpec& spec, const Topology& topology, unsigned virtual_networks) {
    if (!spec.first_vcs.empty() && spec.first_vcs.size() != virtual_networks) {
        throw InputError{
            fmt::format("network.first_vcs: give one for each of the {} virtual networks", virtual_networks)};
    }
    const unsigned port_vcs = virtual_networks == 0 ? 0 : port_vcs_of(spec, virtual_networks);
    if (port_vcs == 0 || port_vcs > limits::vcs_per_port) {
        throw InputError{
            fmt::format("{} virtual networks of {} channels are outside the limit of {} per port; "
                        "lower network.vcs",
                        virtual_networks, spec.vcs, limits::vcs_per_port)};
    }
    unsigned radix = 1;
    std::uint64_t buffers = topology.nodes();
    for (const RouterShape& shape : topology.routers) {
        radix = std::max({radix, shape.inputs, shape.outputs});
        buffers += shape.inputs;
    }
    const auto require = [&](std::uint64_t count, std::uint64_t limit, std::string_view what) {
        if (count <= limit) return;
        throw InputError{fmt::format("{} would have {} {}, and the limit is {}; choose a smaller network",
                                     topology.name, count, what, limit)};
    };
    require(topology.channels.size(), limits::channels, "channels");
    require(std::uint64_t{radix} * port_vcs, limits::vcs_per_router, "virtual channels in one router");
    require(buffers * port_vcs * std::bit_ceil(RouterContext::lane_capacity(spec, port_vcs)),
            limits::network_buffer_flits, "flits of buffer");
    return radix;
}

/// How far the schedulers see ahead: at least the most cycles that a flit or credit takes on a plain link.
/// Other links are faster if they can post an ack, or a flit that has to wait, at once.
unsigned horizon(const NetworkSpec& spec, const Topology& topology, const Clocks& clocks) {
    constexpr unsigned usual_wait = 8;
    unsigned link = 1;
    bool waits = false;
    for (const Channel& channel : topology.channels) {
        link = std::max(link, channel.latency);
        waits = waits || clocks.phits(channel) != 1 ||
                clocks.of_link(channel) != clocks.of_router(channel.to.router);
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        link = std::max(link, terminal.latency);
        waits = waits || clocks.of_node(node) != clocks.of_router(terminal.injection.router);
    }
    const unsigned ways = resends_on_links(spec.links) ? 2 : 1;
    return StageTiming::longest_crossing(spec.router) + ways * (1 + link) + spec.router.credit_delay +
           (waits ? usual_wait : 0);
}

/// SystemC finds its newest ports soonest.
template <class Modules>
void destroy_newest_first(Modules& modules) {
    while (!modules.empty()) modules.pop_back();
}

}  // namespace

Fabric::Fabric(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
               Mechanism& mechanism, unsigned virtual_networks,
               std::vector<const sc_core::sc_clock*> user_clocks)
    : topology_{topology},
      context_{spec, routing, virtual_networks, checked_radix(spec, topology, virtual_networks),
               topology.routers.size()},
      clocks_{spec, topology},
      tree_{spec, std::move(user_clocks), horizon(spec, topology, clocks_)} {
    congestion_ = make_congestion_map(spec.selection, topology, routing);
    context_.congestion = congestion_.get();
    context_.nodes = topology.nodes();
    context_.port_vcs = mechanism.lanes_per_port(context_.port_vcs);
    require_common_time();
    add_routers(mechanism);
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        context_.first_outage = std::min(context_.first_outage, routing.lifetime(node));
        const std::string name = fmt::format("interface_{}", node);
        ClockDomain& clock = domain_of_node(node);
        interfaces_.push_back(mechanism.make_interface(
            name.c_str(), {node, context_, clock, {clock.timebase(), tree_.reference()}}));
    }
    add_links();
    if (spec.links.resend == Resend::end_to_end) add_resender();
    tree_.require_all_used();
    if (spec.threads > 1) require_concurrency();
}

Fabric::~Fabric() {
    destroy_newest_first(links_);
    destroy_newest_first(interfaces_);
    destroy_newest_first(routers_);
}

/// Routers compare their own count of cycles with that of a fault, and with those of each other's reports.
void Fabric::require_common_time() const {
    const bool has_timed_faults = !context_.routing.changes().empty();
    if (!has_timed_faults && !congestion_) return;
    for (RouterId id = 0; id < topology_.routers.size(); ++id) {
        if (clocks_.of_router(id) == context_.spec.clock_hertz) continue;
        throw InputError{fmt::format("router {} has a clock of its own, so {}", id,
                                     has_timed_faults
                                         ? "faults must be there from the start; leave out @CYCLE"
                                         : "network.selection must be credits or random")};
    }
}

void Fabric::require_concurrency() const {
    const auto require = [](bool holds, std::string_view what) {
        if (!holds) throw InputError{fmt::format("network.threads: threads need {}; leave it out", what)};
    };
    if (context_.spec.threads > routers_.size()) {
        throw InputError{fmt::format(
            "network.threads: threads need a router each; this network takes at most {}", routers_.size())};
    }
    require(
        std::ranges::all_of(routers_, &Router::is_concurrent),
        "input-queued routers with virtual channels, without speed-up, bypass, hold_switch or refinements");
    require(std::ranges::all_of(links_, &Link::is_only_delay),
            "full-width links with plain credits, on one gated clock");
    require(!congestion_, "network.selection to be credits or random");
}

ClockDomain& Fabric::domain_of_router(RouterId id) {
    return tree_.domain(clocks_.of_router(id), context_.thread_of(id));
}

ClockDomain& Fabric::domain_of_node(NodeId node) {
    return tree_.domain(clocks_.of_node(node),
                        context_.thread_of(topology_.terminals[node].injection.router));
}

void Fabric::add_routers(Mechanism& mechanism) {
    std::vector<RouterWiring> wiring(topology_.routers.size());
    const auto wire = [&](Port output, Port input) {
        wiring[output.router].outputs.push_back(output.index);
        wiring[input.router].inputs.push_back(input.index);
    };
    for (const Channel& channel : topology_.channels) wire(channel.from, channel.to);
    for (const Terminal& terminal : topology_.terminals) wire(terminal.ejection, terminal.injection);
    for (RouterId id = 0; id < wiring.size(); ++id) {
        const std::string name = fmt::format("router_{}", id);
        routers_.push_back(mechanism.make_router(
            name.c_str(), {id, topology_.routers[id], wiring[id], context_, domain_of_router(id)}));
    }
}

void Fabric::add_links() {
    std::map<std::pair<RouterId, RouterId>, unsigned> parallel;
    for (const Channel& channel : topology_.channels) {
        const Port from = channel.from;
        const Port to = channel.to;

        std::string name = fmt::format("link_{}_{}", from.router, to.router);
        if (const unsigned earlier = parallel[{from.router, to.router}]++)
            name += fmt::format("_{}", earlier);
        add_link(name, routers_[from.router]->out(from.index), routers_[to.router]->in(to.index),
                 {domain_of_router(from.router), tree_.domain(clocks_.of_link(channel)),
                  domain_of_router(to.router), channel.latency, clocks_.phits(channel)});
    }
    for (NodeId node = 0; node < topology_.nodes(); ++node) {
        const Terminal& terminal = topology_.terminals[node];
        const Port in = terminal.injection;
        const Port out = terminal.ejection;
        ClockDomain& own = domain_of_node(node);
        ClockDomain& last_router = domain_of_router(out.router);
        NetworkInterface& interface = *interfaces_[node];
        add_link(fmt::format("link_from_node_{}", node), interface.out(), routers_[in.router]->in(in.index),
                 {own, own, domain_of_router(in.router), terminal.latency});
        add_link(fmt::format("link_to_node_{}", node), routers_[out.router]->out(out.index), interface.in(),
                 {last_router, last_router, own, terminal.latency});
    }
}

void Fabric::add_link(const std::string& name, FlitInitiatorSocket& from, FlitTargetSocket& to,
                      const LinkPlan& plan) {
    const LinkTiming timing{{plan.sender.timebase(), plan.wire.timebase(), plan.receiver.timebase(),
                             plan.latency, plan.phits, context_.spec.domains.synchronizer}};
    links_.push_back(std::make_unique<Link>(name.c_str(), from, plan.sender, to, plan.receiver, timing,
                                            context_.spec, context_.port_vcs,
                                            static_cast<std::uint32_t>(links_.size())));
}

void Fabric::add_resender() {
    resender_ = std::make_unique<Resender>(context_.spec, context_.packets, *this);
    for (std::size_t channel = 0; channel < topology_.channels.size(); ++channel) {
        resender_->add_noise(channel_link(channel), false);
    }
    for (NodeId node = 0; node < topology_.nodes(); ++node) {
        resender_->add_noise(injection_link(node), false);
        resender_->add_noise(ejection_link(node), true);
    }
}

Cycle Fabric::upcoming_cycle() const {
    const ClockDomain& main = *tree_.domains().front();
    return main.timebase() == tree_.reference() ? main.upcoming_cycle()
                                                : tree_.reference().cycle_from(first_open_time());
}

void Fabric::run_until(Cycle cycle) {
    const sc_core::sc_time end = time_of(tree_.reference(), cycle);
    if (end > sc_core::sc_time_stamp()) sc_core::sc_start(end - sc_core::sc_time_stamp());
}

Cycle Fabric::oldest_packet() const {
    Cycle oldest = context_.packets.oldest();
    for (const auto& interface : interfaces_) oldest = std::min(oldest, interface->oldest_waiting());
    return resender_ ? std::min(oldest, resender_->oldest()) : oldest;
}

bool Fabric::at_rest() {
    return std::ranges::all_of(tree_.domains(),
                               [](const auto& domain) { return domain->scheduler().at_rest(); });
}

std::vector<std::string> Fabric::blockage() {
    if (packets_inside() == 0 || !at_rest()) return {};
    return describe_blockage(*this);
}

FlitCounts Fabric::flit_counts() const {
    const auto sent = [this](Port port) { return router(port.router).outputs().flits_sent(port.index); };
    FlitCounts counts;
    for (const Channel& channel : topology_.channels) counts.by_channel.push_back(sent(channel.from));
    for (const Terminal& terminal : topology_.terminals) counts.ejected += sent(terminal.ejection);
    if (resender_) counts.ejected = resender_->good_flits();
    return counts;
}

}  // namespace weft

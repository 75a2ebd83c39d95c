#include <weft/router/buffered_scope.hpp>

#include <fmt/format.h>

#include <weft/allocation/allocator_kinds.hpp>
#include <weft/config/flow_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/router/bit_errors.hpp>
#include <weft/routing/bubble_rings.hpp>

namespace weft {
namespace {

void refuse_if(bool wrong, std::string_view subject, std::string_view reason) {
    if (wrong) throw InputError{fmt::format("{}: {}", subject, reason)};
}

bool is_usual(const AllocatorSpec& spec) {
    return spec == AllocatorSpec{};
}

void check_allocator(const NetworkSpec& spec, const AllocatorSpec& allocator, const std::string& key) {
    const AllocatorKind kind = allocator.kind;
    refuse_if((allocator.arbiter == Arbiter::matrix || allocator.groups != 1) && !is_separable(kind),
              key + "_arbiter",
              "only the input-first and output-first allocators have a choice of arbiter; leave it out");
    refuse_if(allocator.iterations != 1 && !takes_passes(kind), key + "_allocator_iterations",
              "this allocator makes only one pass; leave it out");
    refuse_if(
        spec.arbitration >= Arbitration::age && !heeds_ranks(kind) && !spec.router.refinements.rank_lanes,
        "network.arbitration",
        "islip allocators know no ages or priorities, nor do pim, maximum-size and lonely-output; use "
        "input-first, output-first or wavefront, or set network.router.rank_lanes");
}

void check_refinements(const NetworkSpec& spec) {
    const RouterSpec& router = spec.router;
    const RefinementSpec& own = router.refinements;
    const auto needs = [](bool given, bool acts, std::string_view key, std::string_view condition) {
        refuse_if(given && !acts, fmt::format("network.router.{}", key),
                  fmt::format("it acts only with {}; leave it out", condition));
    };
    const bool ranks = spec.arbitration >= Arbitration::age;
    const bool apart = own.speculative_grants != SpeculativeGrants::ranked_last;
    needs(own.rank_lanes, ranks, "rank_lanes", "a network.arbitration that ranks packets");
    needs(own.priority_donation, ranks && spec.arbitration != Arbitration::queue_length, "priority_donation",
          "a network.arbitration that ranks packets");
    needs(own.prefer_empty_vcs, heeds_ranks(router.vc_allocator.kind), "prefer_empty_vcs",
          "a separable or wavefront vc_allocator");
    needs(own.piggyback, router.speculative, "piggyback", "speculation");
    needs(own.speculation_check != RefinementSpec{}.speculation_check, router.speculative,
          "speculation_check", "speculation");
    needs(apart, router.speculative, "speculative_grants", "speculation");
    needs(!is_usual(own.speculative_allocator), apart, "speculative_allocator",
          "speculative_grants that yield");
    refuse_if(own.piggyback && (!is_usual(router.vc_allocator) || own.prefer_empty_vcs || own.interleave_vcs),
              "network.router.piggyback",
              "it takes the place of the virtual-channel allocator; leave that one's settings out");
    check_allocator(spec, own.speculative_allocator, "network.router.speculative");
}

void check_one_variant(const NetworkSpec& spec) {
    const RouterSpec& router = spec.router;
    std::vector<std::string> variants;
    if (router.organization != Organization::input_queued)
        variants.emplace_back("network.router.organization");
    if (router.bypass) variants.emplace_back("network.router.bypass");
    refuse_if(!variants.empty() && router.staging == Staging::rounds, "network.router.staging",
              "only the input-queued router without bypass works in rounds; use pipelined");
    if (queues_for_links(router) || is_refined(spec))
        variants.emplace_back(is_refined(spec) ? "a refinement of allocation" : "a speed-up");
    if (moves_whole_packets(spec)) variants.push_back(name_of(spec.flow.control) + " flow control");
    if (variants.size() > 1) {
        throw InputError{
            fmt::format("{} and {} are each a router of their own; choose one", variants[0], variants[1])};
    }
}

void check_organization(const NetworkSpec& spec, const Routing& routing) {
    const RouterSpec& router = spec.router;
    const bool past_inputs =
        router.organization == Organization::output_queued || router.organization == Organization::crosspoint;
    const bool bunches =
        has_speedup(router) || (router.staging == Staging::rounds && router.traversal_delay > 1);
    refuse_if(router.queue != 0 && !past_inputs && !bunches, "network.router.queue",
              "only output-queued and crosspoint routers have one, and those with a speed-up or traversal in "
              "rounds; leave it out");
    if (router.organization == Organization::input_queued) return;
    refuse_if(!routing.is_oblivious(), "network.router.organization",
              "a packet joins its output's queue as it arrives, and cannot adapt later; use an oblivious "
              "routing, or input-queued");
    refuse_if(!is_usual(router.vc_allocator), "network.router.vc_allocator",
              "in this organization a head takes a virtual channel as it leaves; leave the allocator out");
    refuse_if(past_inputs && !is_usual(router.switch_allocator), "network.router.switch_allocator",
              "in this organization inputs and outputs are not matched; leave the allocator out");
}

void check_plain_router(const NetworkSpec& spec) {
    const RouterSpec& router = spec.router;
    const bool plain =
        router.organization == Organization::input_queued && !router.bypass && !moves_whole_packets(spec);
    const char* const reason = "only the input-queued wormhole router without bypass has it; leave it out";
    refuse_if(!plain && spec.arbitration > Arbitration::age, "network.arbitration", reason);
    refuse_if(!plain && !spec.first_vcs.empty(), "network.first_vcs", reason);
    refuse_if(!plain && router.vc_needs_credit, "network.router.vc_needs_credit", reason);
    refuse_if(!plain && router.hold_switch, "network.router.hold_switch", reason);
}

void check_speedup(const NetworkSpec& spec, const Routing& routing) {
    const bool looks_ahead =
        spec.selection == SelectionPolicy::neighbours || spec.selection == SelectionPolicy::regional;
    refuse_if(
        spec.router.internal_speedup != 1 && (looks_ahead || spec.recovery || !routing.changes().empty()),
        "network.router.internal_speedup",
        "the router counts its own steps, but timed faults, recovery and selection that looks ahead "
        "count cycles; leave one out");
}

/// Without a credit for each free slot, a sender does not know how full the next buffer is.
void check_blind_sender(const NetworkSpec& spec, const Routing& routing) {
    const bool credits = spec.links.backpressure == Backpressure::credit;
    if (credits && spec.links.shared_buffer == 0) return;
    const char* const subject = credits ? "network.shared_buffer" : "network.backpressure";
    const auto refuse = [&](bool wrong, std::string_view who, std::string_view remedy) {
        refuse_if(wrong, subject,
                  fmt::format("{} must know how full the next buffer is, which takes credits and private "
                              "buffers; {}",
                              who, remedy));
    };
    refuse(moves_whole_packets(spec), name_of(spec.flow.control), "use wormhole");
    refuse(spec.router.vc_release == VcRelease::tail_credit, "vc_release: tail-credit", "use tail-sent");
    refuse(routing.traits().choice == Choice::escaping, "routing with escape channels",
           "use another routing");
    refuse(!routing.is_oblivious() && spec.selection != SelectionPolicy::random, "routing by load",
           "use an oblivious routing, or a turn model with --selection random");
}

void check_links(const NetworkSpec& spec) {
    const LinkSpec& links = spec.links;
    const bool resends_on_link = links.bit_error_rate > 0 && links.resend == Resend::link;
    refuse_if(
        links.shared_buffer >= spec.buffer, "network.shared_buffer",
        "each virtual channel must keep a flit of its own to avoid deadlock; make it less than --buffer");
    refuse_if(links.shared_buffer != 0 && links.backpressure != Backpressure::credit, "network.shared_buffer",
              "the pool is lent out as credits; use --backpressure credit");
    refuse_if(links.shared_buffer == 0 && (links.sharing != Sharing::free || links.most_held != 0),
              "network.shared_buffer",
              "its policy and limit have no effect while it is 0; set it, or leave them out");
    refuse_if(links.most_held != 0 && links.most_held + links.shared_buffer < spec.buffer,
              "network.shared_buffer_limit",
              "a virtual channel may always fill the flits that are its own; raise it");
    refuse_if(links.shared_buffer != 0 && resends_on_link, "network.shared_buffer",
              "a link keeps only one buffer's flits for resending; set network.resend to end-to-end");
    refuse_if(links.resend == Resend::end_to_end && links.bit_error_rate == 0, "network.resend",
              "nothing is ever damaged; set network.bit_error_rate, or leave it out");
    refuse_if(links.resend == Resend::end_to_end && links.backpressure == Backpressure::ack_nack,
              "network.resend", "ack-nack already checks and resends each flit on its link; use link");
    constexpr double worst_rate = 0.5;
    refuse_if(flit_error_rate(spec) > worst_rate, "network.bit_error_rate",
              "more than half of all flits would be damaged on each link; lower it");
}

}  // namespace

bool has_speedup(const RouterSpec& router) {
    return router.input_speedup != 1 || router.output_speedup != 1 || router.internal_speedup != 1;
}

bool queues_for_links(const RouterSpec& router) {
    return has_speedup(router) || (router.queue != 0 && router.organization == Organization::input_queued);
}

bool is_refined(const NetworkSpec& spec) {
    return spec.router.refinements != RefinementSpec{} || spec.arbitration == Arbitration::local_age;
}

void require_buffered_scope(const NetworkSpec& spec, const Topology& topology, const Routing& routing) {
    check_allocator(spec, spec.router.vc_allocator, "network.router.vc");
    check_allocator(spec, spec.router.switch_allocator, "network.router.switch");
    check_refinements(spec);
    check_one_variant(spec);
    check_organization(spec, routing);
    check_plain_router(spec);
    check_speedup(spec, routing);
    check_links(spec);
    check_blind_sender(spec, routing);
    refuse_if(spec.router.packet_slots != RouterSpec{}.packet_slots && !uses_bubbles(spec, topology),
              "network.router.packet_slots", "only bubble flow control counts packets; leave it out");
}

void require_router_size(const NetworkSpec& spec, const RouterShape& shape, unsigned port_vcs,
                         std::size_t routers) {
    constexpr std::uint64_t most_in_router = 0xffff;  // requests number them in 16 bits
    constexpr std::uint64_t most_in_network = 1U << 25U;
    const auto require = [&](std::uint64_t count, std::uint64_t limit, std::string_view what) {
        limit = std::min(limit, most_in_network / routers);
        if (count <= limit) return;
        throw InputError{
            fmt::format("a router would have {} {}, and in this network the limit is {}; lower "
                        "--vcs, or choose a smaller network",
                        count, what, limit)};
    };
    const RouterSpec& router = spec.router;
    const std::uint64_t pairs = std::uint64_t{shape.inputs} * shape.outputs;
    if (router.organization != Organization::input_queued)
        require(pairs * port_vcs, most_in_router, "queues");
    refuse_if(router.input_speedup > port_vcs, "network.router.input_speedup",
              "each switch port of an input needs a virtual channel; lower it, or raise --vcs");
    if (has_speedup(router)) {
        require(std::uint64_t{shape.outputs} * router.output_speedup, most_in_router, "switch outputs");
    }
    const auto has_cells = [](const AllocatorSpec& each) {
        return each.arbiter == Arbiter::matrix || each.groups != 1;
    };
    if (has_cells(router.vc_allocator)) {
        require(pairs * port_vcs * port_vcs, most_in_network, "cells in its matrix arbiters");
    }
    if (has_cells(router.switch_allocator) || has_cells(router.refinements.speculative_allocator)) {
        require(pairs * router.input_speedup * router.output_speedup, most_in_network,
                "cells in its matrix arbiters");
    }
}

}  // namespace weft

#include <weft/router/refined_router.hpp>

#include <functional>
#include <tuple>

#include <weft/allocation/precedence.hpp>

namespace weft {
namespace {

bool is_speculative(const SwitchRequest& request) {
    return request.tiebreak >= mask_bits;
}

}  // namespace

RefinedRouter::RefinedRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : SpeedupRouter{id, shape, context},
      spec_{context.spec.router.refinements},
      priorities_(std::exchange(ranked_, false) ? inputs_.lanes() : 0),
      wanted_vcs_(inputs_.lanes()),
      next_vcs_(shape.outputs) {
    if (spec_.speculative_grants != SpeculativeGrants::ranked_last)
        speculative_allocator_.emplace(make_allocator(spec_.speculative_allocator, ~id));
}

void RefinedRouter::note_arrivals(Cycle now) {
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{inputs_.occupied(word)}) {
            const unsigned lane = word * mask_bits + index;
            Priorities& own = priorities_[lane];
            for (auto place = static_cast<unsigned>(own.flits.size()); place < inputs_.fill(lane); ++place)
                own.flits.push_back(own.newest = on_arrival(lane, inputs_.fifos()[lane].at(place), now));
        }
    }
}

std::int64_t RefinedRouter::on_arrival(unsigned lane, Flit flit, Cycle now) const {
    const Arbitration policy = context_->spec.arbitration;
    const Packet& packet = context_->packets[flit.packet];
    if (policy == Arbitration::local_age) return static_cast<std::int64_t>(now);
    if (policy == Arbitration::priority) return packet.slack;
    if (policy == Arbitration::network_age) return static_cast<std::int64_t>(packet.injected);
    if (policy != Arbitration::hops) return packet.precedence();
    // By the time that its body arrives, a head may have gone further.
    return flit.behind + 1 == packet.flits ? -std::int64_t{packet.routers} : priorities_[lane].newest;
}

std::int64_t RefinedRouter::lane_precedence(unsigned lane) const {
    if (context_->spec.arbitration == Arbitration::queue_length) return precedence(lane);
    const auto& flits = priorities_[lane].flits;
    return spec_.priority_donation ? std::ranges::min(flits) : flits.front();
}

Cycle RefinedRouter::allocate_vcs(Cycle step, SwitchRequest*& end) {
    Cycle busy_until = step;
    requests_.clear();
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{sets_[word].heads(inputs_.occupied(word))}) {
            const unsigned lane = word * mask_bits + index;
            const VcRequest request = request_vc(lane, step, busy_until);
            if ((sets_[word].stalled & bit(lane)) != 0) continue;
            if (speculative_ && may_speculate(lane, request.vcs)) *end++ = switch_.request(lane, 1);
            wanted_vcs_[lane] = request.vcs;
            if (request.vcs != 0 && !spec_.piggyback) requests_.push_back(request);
        }
    }
    if (requests_.empty()) return busy_until;
    match_vcs(step);
    return std::max(busy_until, timing_.allocated(step));
}

bool RefinedRouter::may_speculate(unsigned lane, Mask free_vcs) const {
    const SpeculationCheck check = spec_.speculation_check;
    if (check == SpeculationCheck::none) return true;
    if (check == SpeculationCheck::free) return free_vcs != 0;
    const Mask vcs = check == SpeculationCheck::credit ? allowed_vcs_[lane] | free_vcs : free_vcs;
    return outputs_.first_with_credit(switch_.lane(lane).output, vcs, 0).has_value();
}

void RefinedRouter::match_vcs(Cycle step) {
    if (has_priorities()) {
        rank_by_precedence(
            std::span{requests_}, [this](const VcRequest& each) { return lane_precedence(each.input); },
            work_->precedences);
    }
    const unsigned vcs = context_->port_vcs;
    for (std::size_t index = 0, count = requests_.size(); index < count; ++index) {
        VcRequest& request = requests_[index];
        const Lane& lane = switch_.lane(request.input);
        if (spec_.interleave_vcs)
            request.input = static_cast<std::uint16_t>(lane.vc * shape_.inputs + lane.input);
        if (!spec_.prefer_empty_vcs) continue;
        // The others get a request of their own, one rank lower. An output's rivals all lose that rank alike.
        request.rank = static_cast<std::uint16_t>(2 * request.rank);
        VcRequest filled = request;
        request.vcs = outputs_.empty(lane.output, request.vcs);
        filled.vcs ^= request.vcs;
        ++filled.rank;
        requests_.push_back(filled);
    }
    std::erase_if(requests_, [](const VcRequest& request) { return request.vcs == 0; });
    for (VcRequest winner : vc_allocator_.match(requests_)) {
        if (spec_.interleave_vcs)
            winner.input =
                static_cast<std::uint16_t>(winner.input % shape_.inputs * vcs + winner.input / shape_.inputs);
        assign(winner, step);
    }
}

std::span<SwitchRequest> RefinedRouter::allocate_switch(std::span<SwitchRequest> requests, Cycle step) {
    const auto winners = speculative_allocator_ ? match_apart(requests, step)
                                                : SpeedupRouter::allocate_switch(rank_lanes(requests), step);
    for (const SwitchRequest& winner : winners) {
        if (spec_.piggyback && is_speculative(winner)) give_vc(winner.lane, step);
    }
    return winners;
}

std::span<SwitchRequest> RefinedRouter::rank_lanes(std::span<SwitchRequest> requests) {
    if (!has_priorities()) return requests;
    rank_by_precedence(
        requests, [this](const SwitchRequest& each) { return lane_precedence(each.lane); },
        work_->precedences);
    std::ranges::sort(requests, {}, [](const SwitchRequest& each) {
        return std::tuple{each.input, each.output, each.rank, each.tiebreak};
    });
    const auto same_ports = [](const SwitchRequest& one, const SwitchRequest& other) {
        return one.input == other.input && one.output == other.output;
    };
    return {requests.begin(), std::unique(requests.begin(), requests.end(), same_ports)};
}

std::span<SwitchRequest> RefinedRouter::match_apart(std::span<SwitchRequest> requests, Cycle step) {
    const auto border = std::partition(requests.begin(), requests.end(), std::not_fn(is_speculative));
    asked_outputs_.clear();
    if (spec_.speculative_grants == SpeculativeGrants::yield_to_requests) {
        for (auto request = requests.begin(); request != border; ++request)
            asked_outputs_.push_back(request->output);
    }
    const auto sure = SpeedupRouter::allocate_switch(rank_lanes({requests.begin(), border}), step);
    std::size_t won = sure.size();
    for (const SwitchRequest winner : speculative_allocator_->match(rank_lanes({border, requests.end()}))) {
        const auto is_rival = [&](const SwitchRequest& other) {
            return other.input == winner.input || other.output == winner.output;
        };
        if (std::ranges::any_of(sure, is_rival) || std::ranges::count(asked_outputs_, winner.output) != 0)
            continue;
        pass_turn(winner);
        requests[won++] = winner;
    }
    return requests.first(won);
}

void RefinedRouter::give_vc(unsigned lane, Cycle step) {
    const unsigned output = switch_.lane(lane).output;
    const auto vc =
        outputs_.first_with_credit(output, wanted_vcs_[lane] & outputs_.available(output), next_vcs_[output]);
    if (!vc) return;
    next_vcs_[output] = *vc + 1;
    assign({bit(*vc), static_cast<std::uint16_t>(lane), 0, static_cast<std::uint16_t>(*vc)}, step);
}

}  // namespace weft

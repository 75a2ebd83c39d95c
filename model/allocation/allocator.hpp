#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <weft/allocation/matcher.hpp>
#include <weft/allocation/requests.hpp>
#include <weft/config/network_spec.hpp>
#include <weft/core/arena.hpp>

namespace weft {

/// Working space that any number of allocators may share: the best bid so far at each input and output.
struct Bids {
    explicit Bids(unsigned ports) : at_input(ports), at_output(ports) {}

    std::vector<std::uint64_t> at_input;
    std::vector<std::uint64_t> at_output;
};

/// A separable or iSLIP allocator with round-robin arbiters. It works on a list of requests, so its cost
/// follows their number and not the router's radix; their order makes no difference. Given a Matcher, it
/// leaves match() to that.
template <class Request>
class Allocator {
public:
    Allocator(const AllocatorSpec& spec, unsigned inputs, unsigned outputs, Bids& bids, Arena& arena,
              std::unique_ptr<Matcher> matcher = nullptr)
        : input_pointers_{arena.array<std::uint16_t>(inputs)},
          output_pointers_{arena.array<std::uint16_t>(outputs)},
          bids_{&bids},
          iterations_{spec.iterations},
          kind_{spec.kind},
          always_clashes_{all_if(matcher != nullptr)},
          matcher_{std::move(matcher)} {}

    /// Grants a request that shares no input or output with another.
    void grant(Request& request) {
        request.choose(input_pointers_[request.input]);
        move_pointers(request.input, request.output);
    }

    /// Moves the winners to the front, each with its output chosen, and returns them.
    std::span<Request> match(std::span<Request> requests) {
        if (may_clash(requests)) return settle(requests);
        for (Request& request : requests) grant(request);
        return requests;
    }

    [[nodiscard]] unsigned input_pointer(unsigned input) const { return input_pointers_[input]; }
    [[nodiscard]] unsigned output_pointer(unsigned output) const { return output_pointers_[output]; }

    void move_pointers(unsigned input, unsigned output) {
        input_pointers_[input] = static_cast<std::uint16_t>(output + 1);
        output_pointers_[output] = static_cast<std::uint16_t>(input + 1);
    }

private:
    static constexpr std::uint64_t no_bid = ~std::uint64_t{0};

    [[nodiscard]] bool may_clash(std::span<Request> requests) const {
        Mask inputs = 0;
        Mask outputs = 0;
        Mask clashes = always_clashes_;
        for (const Request& request : requests) {
            clashes |= (inputs & bit(request.input)) | (outputs & request.outputs_folded());
            inputs |= bit(request.input);
            outputs |= request.outputs_folded();
        }
        return clashes != 0;
    }

    [[gnu::noinline]] std::span<Request> settle(std::span<Request> requests) {
        if (matcher_) return ask_matcher(requests);
        std::size_t won = match_once(requests);
        for (const Request& winner : requests.first(won)) move_pointers(winner.input, winner.output);
        // Later passes leave the pointers alone, or an input could starve.
        for (unsigned pass = 1; pass < iterations_; ++pass) {
            requests = without_matched(requests, won);
            if (won == requests.size()) break;
            won += match_once(requests.subspan(won));
        }
        return requests.first(won);
    }

    [[gnu::noinline]] std::span<Request> ask_matcher(std::span<Request> requests) {
        for (std::uint32_t i = 0; i < requests.size(); ++i) {
            const Request& request = requests[i];
            request.for_each_output([&](unsigned output) {
                matcher_->add(
                    {request.input, static_cast<std::uint16_t>(output), request.rank, request.tiebreak, i});
            });
        }
        std::size_t won = 0;
        for (const Edge& winner : matcher_->match()) {
            requests[won] = requests[winner.request];
            requests[won++].output = winner.output;
        }
        return requests.first(won);
    }

    /// The lowest bid wins, and its last bits say whose it is.
    [[nodiscard]] std::uint64_t bid(const Request& request, std::size_t index, unsigned place,
                                    unsigned pointer) const {
        const std::uint64_t rank = kind_ == AllocatorKind::islip ? 0 : request.rank;
        const std::uint64_t turn = static_cast<std::uint16_t>(place - pointer);
        return rank << 40U | turn << 24U | request.tiebreak << 16U | index;
    }

    static bool is_from(std::uint64_t bid, std::size_t index) {
        return static_cast<std::uint16_t>(bid) == index;
    }

    void bid_at_input(Request& request, std::size_t index, bool valid) {
        const unsigned pointer = input_pointers_[request.input];
        request.choose(pointer);
        auto& best = bids_->at_input[request.input];
        best = std::min(best, bid(request, index, request.output, pointer) | (valid ? 0 : no_bid));
    }

    void bid_at_output(const Request& request, std::size_t index, unsigned output, bool valid) {
        auto& best = bids_->at_output[output];
        best = std::min(best,
                        bid(request, index, request.input, output_pointers_[output]) | (valid ? 0 : no_bid));
    }

    std::size_t match_once(std::span<Request> requests) {
        return kind_ == AllocatorKind::input_first ? match_inputs_first(requests)
                                                   : match_outputs_first(requests);
    }

    std::size_t match_inputs_first(std::span<Request> requests) {
        for (const Request& request : requests) bids_->at_input[request.input] = no_bid;
        for (std::size_t i = 0; i < requests.size(); ++i) {
            bid_at_input(requests[i], i, true);
            bids_->at_output[requests[i].output] = no_bid;
        }
        for (std::size_t i = 0; i < requests.size(); ++i) {
            bid_at_output(requests[i], i, requests[i].output, is_from(bids_->at_input[requests[i].input], i));
        }
        return move_to_front(requests,
                             [&](const Request& request) { return bids_->at_output[request.output]; });
    }

    std::size_t match_outputs_first(std::span<Request> requests) {
        for (const Request& request : requests) {
            bids_->at_input[request.input] = no_bid;
            request.for_each_output([&](unsigned output) { bids_->at_output[output] = no_bid; });
        }
        for (std::size_t i = 0; i < requests.size(); ++i) {
            requests[i].for_each_output(
                [&](unsigned output) { bid_at_output(requests[i], i, output, true); });
        }
        for (std::size_t i = 0; i < requests.size(); ++i) {
            Request offered = requests[i];
            bool any = true;
            requests[i].for_each_output([&](unsigned output) {
                if (!is_from(bids_->at_output[output], i)) any = offered.drop(output);
            });
            if (any) bid_at_input(offered, i, true);
            requests[i].output = offered.output;
        }
        return move_to_front(requests,
                             [&](const Request& request) { return bids_->at_input[request.input]; });
    }

    /// Branch-free, since who wins is hard to predict.
    template <class BestBid>
    static std::size_t move_to_front(std::span<Request> requests, BestBid best_bid) {
        std::size_t won = 0;
        for (std::size_t i = 0; i < requests.size(); ++i) {
            const bool wins = is_from(best_bid(requests[i]), i);
            std::swap(requests[won], requests[i]);
            won += wins ? 1 : 0;
        }
        return won;
    }

    static std::span<Request> without_matched(std::span<Request> requests, std::size_t won) {
        std::size_t kept = won;
        for (Request loser : requests.subspan(won)) {
            const auto leaves_room = [&](const Request& winner) {
                return winner.input != loser.input && loser.drop(winner.output);
            };
            if (std::ranges::all_of(requests.first(won), leaves_room)) requests[kept++] = loser;
        }
        return requests.first(kept);
    }

    std::uint16_t* input_pointers_;
    std::uint16_t* output_pointers_;
    Bids* bids_;
    unsigned iterations_;
    AllocatorKind kind_;
    Mask always_clashes_;  ///< A Matcher sees even the requests that have no rival.
    std::unique_ptr<Matcher> matcher_;
};

}  // namespace weft

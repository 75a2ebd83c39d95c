#pragma once

#include <weft/allocation/allocator.hpp>

namespace weft {

/// One virtual channel of a router's input, and where its packet is going.
struct Lane {
    std::uint16_t input;
    std::uint16_t vc;
    std::uint16_t output;
    std::uint16_t output_vc;
};

/// Matches a router's inputs to its outputs. Of an input's lanes that want one output, each has its turn.
class SwitchAllocator {
public:
    SwitchAllocator(const AllocatorSpec& spec, unsigned inputs, unsigned outputs, unsigned vcs, Bids& bids,
                    Arena& arena, std::unique_ptr<Matcher> matcher = nullptr)
        : first_input_{bit_range(0, vcs)},
          vcs_{vcs},
          reciprocal_{(1U << reciprocal_bits) / vcs + 1},
          aimed_at_{arena.array<Mask>(outputs)},
          targets_{arena.array<std::uint16_t>(std::size_t{inputs} * vcs)},
          lane_pointers_{arena.array<std::uint16_t>(inputs)},
          matcher_{spec, inputs, outputs, bids, arena, std::move(matcher)},
          drivers_{arena.array<std::uint16_t>(outputs)},
          lanes_{arena.array<Lane>(std::size_t{inputs} * vcs)} {
        for (unsigned lane = 0; lane < inputs * vcs; ++lane) {
            lanes_[lane] = {static_cast<std::uint16_t>(lane / vcs), static_cast<std::uint16_t>(lane % vcs), 0,
                            0};
            first_vcs_ |= lane % vcs == 0 ? bit(lane) : 0;
        }
        last_vcs_ = first_vcs_ << (vcs - 1);

        for (unsigned input = 0; input < inputs; ++input)
            lane_pointers_[input] = static_cast<std::uint16_t>(input * vcs);
    }

    [[nodiscard]] const Lane& lane(unsigned lane) const { return lanes_[lane]; }

    /// Call it for each output. Those with one driver, the drops of a multidrop channel, win as one.
    void set_driver(unsigned output, unsigned driver) {
        drivers_[output] = static_cast<std::uint16_t>(driver);
    }

    void aim(unsigned lane, unsigned output) {
        aimed_at_[targets_[lane]] &= ~bit(lane);
        targets_[lane] = drivers_[output];
        aimed_at_[targets_[lane]] |= bit(lane);
        lanes_[lane].output = static_cast<std::uint16_t>(output);
    }

    void set_output_vc(unsigned lane, unsigned vc) {
        lanes_[lane].output_vc = static_cast<std::uint16_t>(vc);
    }

    /// A request of lower `rank` wins.
    [[nodiscard]] SwitchRequest request(unsigned lane, unsigned rank) const {
        return {lanes_[lane].input, targets_[lane], static_cast<std::uint16_t>(lane),
                static_cast<std::uint16_t>(rank),
                static_cast<std::uint16_t>(rank * mask_bits + vc_turn(lane))};
    }

    /// Returns the winners.
    std::span<SwitchRequest> allocate(std::span<SwitchRequest> requests) {
        const auto winners = matcher_.match(requests);
        for (const SwitchRequest& winner : winners) lane_pointers_[winner.input] = winner.lane + 1;
        return winners;
    }

    // One iteration of the same on bit masks, for a router of up to 64 lanes and requests of one rank. If the
    // outputs come first, let them choose. Then drop rivals until no input is crowded, and grant each
    // output.

    /// Not empty if some input has several requests.
    [[nodiscard]] Mask crowded(Mask requests) const {
        // Subtracting 1 from each input's bits clears the lowest; its top bit stops the borrow.
        return requests & ((requests | last_vcs_) - first_vcs_);
    }

    /// Keeps the requests of the input whose turn it is at each output.
    [[nodiscard]] Mask let_outputs_choose(Mask requests) const {
        Mask chosen = 0;
        while (requests != 0) {
            const unsigned output = targets_[lowest(requests)];
            const Mask rivals = requests & aimed_at_[output];
            requests ^= rivals;
            chosen |= rivals & lanes_of(input_of(first_in_turn(rivals, output)));
        }
        return chosen;
    }

    /// Drops the later in turn of two requests of the first crowded input.
    [[nodiscard]] Mask drop_one_rival(Mask requests) const {
        const unsigned second = lowest(crowded(requests));
        const unsigned first = highest(requests & (bit(second) - 1));
        const unsigned input = input_of(second);
        const auto turn = [&](unsigned lane) {
            return (targets_[lane] - matcher_.input_pointer(input)) * mask_bits +
                   (lane - lane_pointers_[input]) % mask_bits;
        };
        return requests ^ bit(first ^ ((first ^ second) & all_if(turn(first) < turn(second))));
    }

    /// Takes all requests for one output out of `requests`, and returns the lane that wins it.
    unsigned grant_one_output(Mask& requests) {
        const unsigned output = targets_[lowest(requests)];
        const Mask rivals = requests & aimed_at_[output];
        requests ^= rivals;
        const unsigned lane = first_in_turn(rivals, output);
        const unsigned input = input_of(lane);
        matcher_.move_pointers(input, output);
        lane_pointers_[input] = static_cast<std::uint16_t>(lane + 1);
        return lane;
    }

private:
    static constexpr unsigned reciprocal_bits = 16;

    [[nodiscard]] unsigned first_in_turn(Mask rivals, unsigned output) const {
        return first_from(rivals, matcher_.output_pointer(output) * vcs_);
    }

    /// Of one of the first 64 lanes. A multiplication is quicker than a division or a look-up.
    [[nodiscard]] unsigned input_of(unsigned lane) const { return lane * reciprocal_ >> reciprocal_bits; }
    [[nodiscard]] Mask lanes_of(unsigned input) const { return first_input_ << (input * vcs_); }

    [[nodiscard]] unsigned vc_turn(unsigned lane) const {
        return (lane - lane_pointers_[lanes_[lane].input]) % mask_bits;
    }

    // What the work on masks uses comes first.
    Mask first_vcs_ = 0;  ///< The first lane of each input.
    Mask last_vcs_ = 0;
    Mask first_input_;  ///< The lanes of input 0.
    unsigned vcs_;
    unsigned reciprocal_;
    Mask* aimed_at_;                ///< By output: the lanes that want it.
    std::uint16_t* targets_;        ///< By lane: the driver of its output, for which it competes.
    std::uint16_t* lane_pointers_;  ///< By input.
    Allocator<SwitchRequest> matcher_;
    std::uint16_t* drivers_;  ///< By output.
    Lane* lanes_;
};

}  // namespace weft

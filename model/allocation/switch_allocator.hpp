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
        : lanes_{arena.array<Lane>(std::size_t{inputs} * vcs)},
          targets_{arena.array<std::uint16_t>(std::size_t{inputs} * vcs)},
          drivers_{arena.array<std::uint16_t>(outputs)},
          vc_pointers_{arena.array<std::uint16_t>(inputs)},
          aimed_at_{arena.array<Mask>(outputs)},
          vcs_{vcs},
          inputs_choose_once_{spec.kind == AllocatorKind::input_first && spec.iterations == 1},
          matcher_{spec, inputs, outputs, bids, arena, std::move(matcher)} {
        for (unsigned lane = 0; lane < inputs * vcs; ++lane) {
            lanes_[lane] = {static_cast<std::uint16_t>(lane / vcs), static_cast<std::uint16_t>(lane % vcs), 0,
                            0};
            first_vcs_ |= lane % vcs == 0 ? bit(lane) : 0;
        }
        last_vcs_ = first_vcs_ << (vcs - 1);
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
        for (const SwitchRequest& winner : winners) vc_pointers_[winner.input] = lanes_[winner.lane].vc + 1;
        return winners;
    }

    /// The same on bit masks, for a router of up to 64 lanes and requests of one rank. It calls
    /// `grant(lane, state)` for each winner, or returns false where the matching takes more than a pass over
    /// the inputs and then one over the outputs.
    template <class Grant>
    bool allocate_quickly(Mask requests, Grant grant) {
        // Subtracting 1 from each input's bits clears the lowest; its top bit stops the borrow.
        if (const Mask crowded = requests & ((requests | last_vcs_) - first_vcs_); crowded != 0) {
            if (!inputs_choose_once_) return false;
            requests = one_per_input(requests, crowded);
        }
        while (requests != 0) {
            const unsigned output = targets_[lowest(requests)];
            const Mask rivals = requests & aimed_at_[output];
            requests ^= rivals;
            const unsigned lane = first_from(rivals, matcher_.output_pointer(output) * vcs_);
            const Lane winner = lanes_[lane];
            matcher_.move_pointers(winner.input, output);
            vc_pointers_[winner.input] = winner.vc + 1;
            grant(lane, winner);
        }
        return true;
    }

private:
    [[nodiscard]] unsigned vc_turn(unsigned lane) const {
        return (lanes_[lane].vc - vc_pointers_[lanes_[lane].input]) % mask_bits;
    }

    [[nodiscard]] Mask one_per_input(Mask requests, Mask crowded) const {
        while (crowded != 0) {
            const unsigned input = lanes_[lowest(crowded)].input;
            const Mask rivals = requests & bit_range(input * vcs_, vcs_);
            unsigned best = ~0U;
            for (const unsigned lane : BitsOf{rivals}) {
                const unsigned turn =
                    static_cast<std::uint16_t>(targets_[lane] - matcher_.input_pointer(input));
                best = std::min(best, (turn * mask_bits + vc_turn(lane)) * mask_bits + lane);
            }
            requests ^= rivals ^ bit(best);
            crowded &= ~rivals;
        }
        return requests;
    }

    Lane* lanes_;
    std::uint16_t* targets_;      ///< By lane: the driver of its output, for which it competes.
    std::uint16_t* drivers_;      ///< By output.
    std::uint16_t* vc_pointers_;  ///< By input.
    Mask* aimed_at_;              ///< By output: the lanes that want it.
    Mask first_vcs_ = 0;          ///< The first lane of each input.
    Mask last_vcs_ = 0;
    unsigned vcs_;
    bool inputs_choose_once_;
    Allocator<SwitchRequest> matcher_;
};

}  // namespace weft

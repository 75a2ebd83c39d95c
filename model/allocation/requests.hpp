#pragma once

#include <cstdint>

#include <weft/core/bits.hpp>

/// What an Allocator matches. Pointers are round-robin positions: the index after the last winner.
namespace weft {

/// An input virtual channel's request for any one of some virtual channels of an output port.
struct VcRequest {
    Mask vcs;
    std::uint16_t input;
    std::uint16_t first_output;  ///< The number of the port's first virtual channel.
    std::uint16_t output;        ///< The one chosen.
    std::uint16_t rank = 0;

    static constexpr std::uint16_t tiebreak = 0;

    template <class Visit>
    void for_each_output(Visit visit) const {
        for (const unsigned vc : BitsOf{vcs}) visit(first_output + vc);
    }

    /// Its outputs, modulo 64.
    [[nodiscard]] Mask outputs_folded() const { return std::rotl(vcs, first_output); }

    void choose(unsigned pointer) {
        const unsigned offset = pointer - first_output;
        output =
            static_cast<std::uint16_t>(first_output + first_from(vcs, offset & all_if(offset < mask_bits)));
    }

    /// Withdraws from an output. Returns whether others remain.
    bool drop(unsigned unwanted) {
        const unsigned offset = unwanted - first_output;
        vcs &= offset < mask_bits ? ~bit(offset) : ~Mask{0};
        return vcs != 0;
    }
};

/// An input port's request for an output port, on behalf of one of its virtual channels.
struct SwitchRequest {
    std::uint16_t input;
    std::uint16_t output;
    std::uint16_t lane;      ///< The virtual channel, as the router numbers them.
    std::uint16_t rank;      ///< A lower rank wins, in allocators that know priorities.
    std::uint16_t tiebreak;  ///< Below 256. Decides between an input's requests for one output.

    template <class Visit>
    void for_each_output(Visit visit) const {
        visit(output);
    }

    [[nodiscard]] Mask outputs_folded() const { return bit(output); }
    void choose(unsigned /*pointer*/) {}
    [[nodiscard]] bool drop(unsigned unwanted) const { return output != unwanted; }
};

}  // namespace weft

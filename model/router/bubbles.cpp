#include <weft/router/bubbles.hpp>

#include <utility>

namespace weft {

Bubbles::Bubbles(std::vector<std::optional<unsigned>> along_ring, unsigned outputs, unsigned vcs,
                 unsigned depth, unsigned slots)
    : along_ring_{std::move(along_ring)},
      on_ring_(outputs),
      buffers_(std::size_t{outputs} * vcs),
      vcs_{vcs},
      depth_{depth},
      slots_{slots} {
    for (const auto& output : along_ring_) {
        if (output) on_ring_[*output] = true;
    }
}

Mask Bubbles::usable(unsigned input, unsigned input_vc, unsigned output, Mask vcs, const OutputVcs& credits) {
    if (!on_ring_[output]) return vcs;
    for (const unsigned vc : BitsOf{vcs}) {
        auto& [lengths, flits] = buffers_[output * vcs_ + vc];
        const unsigned still_out = depth_ - credits.credits(output, vc);
        while (!lengths.empty() && flits - lengths.front() >= still_out) {
            flits -= lengths.front();
            lengths.erase(lengths.begin());
        }
        // Each virtual channel is a ring of its own.
        const bool enters = along_ring_[input] != output || vc != input_vc;
        if (lengths.size() + (enters ? 2 : 1) > slots_) vcs ^= bit(vc);
    }
    return vcs;
}

void Bubbles::take_slot(unsigned output, unsigned vc, unsigned flits) {
    if (!on_ring_[output]) return;
    Buffer& buffer = buffers_[output * vcs_ + vc];
    buffer.lengths.push_back(flits);
    buffer.flits += flits;
}

}  // namespace weft

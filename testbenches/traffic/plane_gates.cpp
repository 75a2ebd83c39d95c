#include "testbenches/traffic/plane_gates.hpp"

namespace weft {

PlaneGates::PlaneGates(ClassSource& queue, std::size_t planes, std::vector<unsigned> by_kind, Random random)
    : queue_{queue},
      gates_(planes, Gate{*this}),
      by_kind_{std::move(by_kind)},
      random_{random},
      plane_{random_.below(static_cast<std::uint32_t>(planes))} {}

unsigned PlaneGates::update() {
    gates_[plane_].set_due(never);
    if (free_ == never || queue_.due() == never) return plane_;
    virtual_network_ = queue_.choose(std::max(free_, queue_.due()));
    if (!by_kind_.empty())
        plane_ = by_kind_[std::min<std::size_t>(queue_.chosen_kind(), by_kind_.size() - 1)];
    gates_[plane_].set_due(queue_.due());
    return plane_;
}

void PlaneGates::tail_left(Cycle now) {
    free_ = now + 1;
    plane_ = random_.below(static_cast<std::uint32_t>(gates_.size()));
}

Packet PlaneGates::Gate::take() {
    set_due(never);
    owner_->free_ = never;
    return owner_->queue_.take();
}

}  // namespace weft

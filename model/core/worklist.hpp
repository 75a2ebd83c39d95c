#pragma once

#include <array>
#include <cstddef>

namespace weft {

/// A queue that is filled without a branch. Its room lies outside it, so that its ends stay in registers.
template <class Item>
class Worklist {
public:
    using Room = std::array<Item, 256>;

    /// It must never hold as many items as `room`.
    explicit Worklist(Room& room) : room_{&room} {}

    void add_if(bool wanted, Item item) {
        next() = item;
        back_ += static_cast<std::size_t>(wanted);
    }

    /// Where the next item goes.
    Item& next() { return (*room_)[back_ % room_->size()]; }

    [[nodiscard]] bool empty() const { return front_ == back_; }
    Item take() { return (*room_)[front_++ % room_->size()]; }

private:
    Room* room_;
    std::size_t front_ = 0;
    std::size_t back_ = 0;
};

}  // namespace weft

#pragma once

#include <vector>

namespace weft {

/// A queue that stays in the same few cache lines while it is short. A std::deque walks through its blocks.
template <class Item>
class Ring {
public:
    void push_back(const Item& item) {
        if (end_ - first_ > last_index_) [[unlikely]]
            grow();
        items_[end_++ & last_index_] = item;
    }

    void pop_front() { ++first_; }

    [[nodiscard]] const Item& operator[](unsigned place) const {
        return items_[(first_ + place) & last_index_];
    }
    [[nodiscard]] const Item& front() const { return (*this)[0]; }
    [[nodiscard]] const Item& back() const { return (*this)[size() - 1]; }
    [[nodiscard]] unsigned size() const { return end_ - first_; }
    [[nodiscard]] bool empty() const { return first_ == end_; }

private:
    /// Twice over, the ring has each item at the place that its index then gives.
    [[gnu::noinline]] void grow() {
        const std::vector<Item> items = items_;
        items_.insert(items_.end(), items.begin(), items.end());
        last_index_ = 2 * last_index_ + 1;
    }

    unsigned first_ = 0;
    unsigned end_ = 0;
    unsigned last_index_ = 3;
    std::vector<Item> items_ = std::vector<Item>(4);
};

}  // namespace weft

#pragma once

#include <deque>
#include <vector>

namespace weft {

/// Objects at fixed addresses that are used again as they were left, so that a steady run allocates nothing.
template <class Item>
class Pool {
public:
    Item& take() {
        if (spare_.empty()) return items_.emplace_back();
        Item& item = *spare_.back();
        spare_.pop_back();
        return item;
    }

    void give_back(Item& item) { spare_.push_back(&item); }

private:
    std::deque<Item> items_;
    std::vector<Item*> spare_;
};

}  // namespace weft

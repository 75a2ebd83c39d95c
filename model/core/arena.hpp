#pragma once

#include <memory>
#include <memory_resource>
#include <type_traits>

namespace weft {

/// Hands out arrays back to back, so that a module's state shares cache lines. They live as long as it does.
class Arena {
public:
    template <class Item>
    Item* array(std::size_t count, const Item& value = {}) {
        Item* items = uninitialized<Item>(count);
        std::uninitialized_fill_n(items, count, value);
        return items;
    }

    /// Pages that are never written cost no memory.
    template <class Item>
    Item* uninitialized(std::size_t count, std::size_t alignment = alignof(Item)) {
        static_assert(std::is_trivially_destructible_v<Item>);
        return static_cast<Item*>(memory_.allocate(count * sizeof(Item), alignment));
    }

private:
    std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace weft

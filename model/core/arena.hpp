#pragma once

#include <memory>
#include <memory_resource>
#include <type_traits>

namespace weft {

inline constexpr std::size_t cache_line = 64;

/// Hands out arrays back to back, so that a module's state shares cache lines. They live as long as it does.
class Arena {
public:
    /// A base for objects that lie among their arrays. Deleting one leaves its memory to the arena.
    struct Resident {
        static void* operator new(std::size_t size, Arena& arena) {
            return arena.uninitialized<std::byte>(size, cache_line);
        }
        static void* operator new(std::size_t size) = delete;
        static void operator delete(void* /*object*/, Arena& /*arena*/) {}
        static void operator delete(void* /*object*/) {}
    };

    template <class Item>
    Item* array(std::size_t count, const Item& value = {}) {
        Item* items = uninitialized<Item>(count);
        std::uninitialized_fill_n(items, count, value);
        return items;
    }

    template <class Item>
    Item* uninitialized(std::size_t count, std::size_t alignment = alignof(Item)) {
        static_assert(std::is_trivially_destructible_v<Item>);
        const std::size_t bytes = count * sizeof(Item);
        return static_cast<Item*>((bytes < large ? memory_ : sparse_).allocate(bytes, alignment));
    }

    std::pmr::memory_resource& resource() { return memory_; }

private:
    /// The heap, with large blocks on huge pages: a large network would wait for address translation.
    class Blocks final : public std::pmr::memory_resource {
        void* do_allocate(std::size_t bytes, std::size_t alignment) override;
        void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
            return this == &other;
        }
    };

    static constexpr std::size_t large = std::size_t{64} << 10U;

    Blocks blocks_;
    std::pmr::monotonic_buffer_resource memory_{&blocks_};
    std::pmr::monotonic_buffer_resource sparse_;  ///< For deep buffers, whose unwritten pages cost no memory.
};

}  // namespace weft

#pragma once

#include <functional>
#include <string>
#include <vector>

#include <weft/core/random.hpp>

#include "testbenches/devices/fifo.hpp"

namespace weft {

enum class ProfileEvent {
    termination,
    activation,
    fifo_empty,
    fifo_full,
    fifo_not_empty,
    fifo_not_full,
    locked,
    unlocked
};

/// One stream of reads or of writes, or a pause. Times are in seconds.
struct Profile {
    static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

    struct Wait {
        std::size_t profile;
        ProfileEvent event;
    };

    std::string name;
    std::vector<Wait> waits;  ///< It begins once all have happened.
    bool is_pause = false;    ///< If so, only its duration counts.

    bool writes = false;
    double bytes_per_second = forever;
    double fifo_bytes = forever;  ///< With no FIFO, it makes up later for any time that it loses.
    bool starts_in_need = false;  ///< Whether a reader's FIFO starts empty, or a writer's full.
    unsigned outstanding = 1;

    // The first of these that is reached ends it.
    std::uint64_t transactions = unlimited;
    std::uint64_t bytes = unlimited;
    double duration = forever;

    std::function<unsigned(Random&)> next_size;
    std::function<std::uint64_t(Random&, unsigned size)> next_address;

    [[nodiscard]] bool is_endless() const {
        return transactions == unlimited && bytes == unlimited && duration == forever;
    }
};

}  // namespace weft

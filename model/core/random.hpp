#pragma once

#include <cmath>
#include <cstdint>
#include <pcg_random.hpp>

#include <weft/core/types.hpp>

namespace weft {

/// A seeded random stream. Each module has its own, so that results do not depend on process order.
class Random {
public:
    enum class Purpose : std::uint32_t {
        routing,
        traffic,
        permutation,
        testbench,
        selection,
        allocation,
        errors
    };

    Random(std::uint64_t seed, Purpose purpose, std::uint32_t index)
        : engine_{starting_state(seed, stream(purpose, index)), stream(purpose, index)} {}

    /// Uniform over 0 to `bound` - 1.
    std::uint32_t below(std::uint32_t bound) { return engine_(bound); }

    /// Uniform over the open interval from 0 to 1.
    double unit() { return (engine_() + 0.5) * 0x1p-32; }

    bool chance(double probability) { return unit() < probability; }

private:
    static std::uint64_t stream(Purpose purpose, std::uint32_t index) {
        return static_cast<std::uint64_t>(purpose) << 32U | index;
    }

    // PCG streams that start from one state are correlated, so each starts from a state of its own.
    static std::uint64_t starting_state(std::uint64_t seed, std::uint64_t stream) {
        pcg64_once_insecure states{seed};
        states.advance(stream);
        return states();
    }

    pcg32 engine_;
};

/// The number of failed trials before the first success: one draw in place of a draw per cycle.
class Geometric {
public:
    /// `success` is above 0 and at most 1.
    explicit Geometric(double success) : scale_{1 / std::log1p(-success)} {}

    Cycle operator()(Random& random) const { return static_cast<Cycle>(std::log(random.unit()) * scale_); }

private:
    double scale_;
};

}  // namespace weft

#pragma once

#include <weft/core/random.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

class RandomDice final : public Dice {
public:
    explicit RandomDice(Random random) : random_{random} {}

    std::uint32_t roll(std::uint32_t sides) override { return random_.below(sides); }

private:
    Random random_;
};

}  // namespace weft

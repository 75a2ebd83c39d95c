#include <algorithm>

#include <weft/core/random.hpp>
#include <weft/stats/batch_means.hpp>
#include <weft/stats/histogram.hpp>

#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

TEST_CASE("percentiles are those of the sorted values") {
    const std::uint32_t range = GENERATE(4096U, 1'000'000'000U);
    Random random{1, Random::Purpose::testbench, 0};
    std::vector<std::uint64_t> values(1000);
    Histogram histogram;
    for (std::uint64_t& value : values) histogram.add(value = random.below(range));
    std::ranges::sort(values);
    for (const unsigned percent : {1U, 50U, 90U, 99U, 100U}) {
        const std::uint64_t exact = values[10 * percent - 1];
        CHECK(histogram.percentile(percent) >= exact);
        CHECK(histogram.percentile(percent) <= exact + (exact < 4096 ? 0 : exact / 2048));
    }
}

TEST_CASE("batch means see through correlation, and tell drift from noise") {
    Random random{2, Random::Purpose::testbench, 0};
    BatchMeans level;
    BatchMeans rising;
    // 1024 independent values of 0 or 200, each repeated 64 times.
    for (Cycle time = 0, value = 0; time < 65'536; ++time) {
        if (time % 64 == 0) value = std::uint64_t{200} * random.below(2);
        level.add(time, value);
        rising.add(time, value + time / 512);
    }
    CHECK(level.half_width().value() == Approx(1.96 * 100 / 32).epsilon(0.3));
    CHECK_FALSE(level.drifts(0.01));
    CHECK(rising.drifts(0.01));
    CHECK_FALSE(BatchMeans{}.half_width());
}

}  // namespace
}  // namespace weft::test

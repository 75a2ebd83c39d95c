#include "platforms/explore/judge.hpp"

#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

Study study_of_latency_and_throughput() {
    Study study;
    study.measures = {measure_named("latency", {}), measure_named("throughput", {})};
    study.objectives = 2;
    return study;
}

TEST_CASE("a front keeps ties and trade-offs, and an unknown figure may be anything") {
    const Study study = study_of_latency_and_throughput();
    Judge judge{study};
    const std::vector<Judge::Figures> designs{{20, 5}, {10, 1}, {20, 6}, {10, 1}, {11, 1}};
    for (std::size_t i = 0; i < designs.size(); ++i) judge.admit(i, designs[i]);
    CHECK(judge.front() == std::vector<std::size_t>{1, 3, 2});
    CHECK(judge.better_than({30, 6}) == 2);
    CHECK(!judge.better_than({30, unknown}));
    CHECK(!judge.better_than({unknown, 0}));
}

TEST_CASE("the margin of screening grows once the cycle level beats an estimate") {
    const Study study = study_of_latency_and_throughput();
    Judge judge{study};
    judge.admit(0, {10, 8});
    const Reading estimate{{13, 6}, 1};
    judge.learn({{10, 8}, 1}, {{15, 4}, 1});
    CHECK(judge.better_than(judge.hope(estimate).figures) == 0);
    judge.learn({{12, 8}, 1}, {{10, 8}, 1});
    CHECK(judge.margin() == Approx(0.4));
    CHECK(!judge.better_than(judge.hope(estimate).figures));
}

}  // namespace
}  // namespace weft::test

#include <set>

#include <weft/allocation/switch_allocator.hpp>
#include <weft/core/random.hpp>

#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

using Matching = std::set<std::pair<unsigned, unsigned>>;

/// The textbook allocators on a request matrix.
class MatrixAllocator {
public:
    MatrixAllocator(AllocatorSpec spec, unsigned size)
        : spec_{spec}, size_{size}, at_input_(size), at_output_(size) {}

    Matching match(Matching requests) {
        Matching all;
        const bool inputs_first = spec_.kind == AllocatorKind::input_first;
        for (unsigned pass = 0; pass < spec_.iterations; ++pass) {
            for (const auto& winner : arbitrate(arbitrate(requests, inputs_first), !inputs_first)) {
                all.insert(winner);
                std::erase_if(requests, [&](auto each) {
                    return each.first == winner.first || each.second == winner.second;
                });
                if (pass != 0) continue;
                at_input_[winner.first] = winner.second + 1;
                at_output_[winner.second] = winner.first + 1;
            }
        }
        return all;
    }

private:
    [[nodiscard]] Matching arbitrate(const Matching& requests, bool by_input) const {
        Matching chosen;
        for (unsigned port = 0; port < size_; ++port) {
            for (unsigned step = 0; step < size_; ++step) {
                const unsigned other = ((by_input ? at_input_ : at_output_)[port] + step) % size_;
                const auto pair = by_input ? std::pair{port, other} : std::pair{other, port};
                if (!requests.contains(pair)) continue;
                chosen.insert(pair);
                break;
            }
        }
        return chosen;
    }

    AllocatorSpec spec_;
    unsigned size_;
    std::vector<unsigned> at_input_;
    std::vector<unsigned> at_output_;
};

TEST_CASE("the allocators match as the textbook's do") {
    const AllocatorSpec spec{
        GENERATE(AllocatorKind::input_first, AllocatorKind::output_first, AllocatorKind::islip),
        GENERATE(1U, 3U)};
    constexpr unsigned ports = 15;
    constexpr unsigned vcs = 5;
    Arena arena;
    Bids bids{ports * vcs};
    Allocator<VcRequest> allocator{spec, ports * vcs, ports * vcs, bids, arena};
    MatrixAllocator reference{spec, ports * vcs};
    Random random{1, Random::Purpose::testbench, 0};
    for (int round = 0; round < 60; ++round) {
        std::vector<VcRequest> requests;
        Matching matrix;
        const double load = random.unit() * random.unit();
        for (std::uint16_t input = 0; input < ports * vcs; ++input) {
            if (!random.chance(load)) continue;
            requests.push_back(
                {1 + random.below(31), input, static_cast<std::uint16_t>(vcs * random.below(ports)), 0});
            requests.back().for_each_output([&](unsigned output) { matrix.emplace(input, output); });
        }
        Matching found;
        for (const VcRequest& winner : allocator.match(requests)) found.emplace(winner.input, winner.output);
        REQUIRE(found == reference.match(matrix));
    }
}

TEST_CASE("switch allocation on masks equals that on lists") {
    const unsigned vcs = GENERATE(1U, 3U, 8U);
    constexpr unsigned ports = 8;
    Arena arena;
    Bids bids{ports};
    const AllocatorSpec spec{
        GENERATE(AllocatorKind::input_first, AllocatorKind::output_first, AllocatorKind::islip)};
    SwitchAllocator on_masks{spec, ports, ports, vcs, bids, arena};
    SwitchAllocator on_lists{spec, ports, ports, vcs, bids, arena};
    Random random{2, Random::Purpose::testbench, 0};
    for (int round = 0; round < 2000; ++round) {
        Mask asking = 0;
        std::vector<SwitchRequest> requests;
        const double load = random.unit();
        for (unsigned lane = 0; lane < ports * vcs; ++lane) {
            const unsigned output = random.below(ports);
            on_masks.aim(lane, output);
            on_lists.aim(lane, output);
            if (!random.chance(load)) continue;
            asking |= bit(lane);
            requests.push_back(on_lists.request(lane, 0));
        }
        Mask expected = 0;
        for (const SwitchRequest& winner : on_lists.allocate(requests)) expected |= bit(winner.lane);
        Mask found = 0;
        if (spec.kind != AllocatorKind::input_first) asking = on_masks.let_outputs_choose(asking);
        while (on_masks.crowded(asking) != 0) asking = on_masks.drop_one_rival(asking);
        while (asking != 0) found |= bit(on_masks.grant_one_output(asking));
        REQUIRE(found == expected);
    }
}

Matching matched(Matcher& matcher, const Matching& requests) {
    for (const auto& [input, output] : requests) {
        matcher.add({static_cast<std::uint16_t>(input), static_cast<std::uint16_t>(output), 0, 0, 0});
    }
    Matching found;
    for (const Edge& winner : matcher.match()) found.emplace(winner.input, winner.output);
    return found;
}

/// By trying every way to give each input an output of its own.
std::size_t largest_matching(const Matching& requests) {
    std::array<unsigned, 5> outputs{0, 1, 2, 3, 4};
    std::size_t largest = 0;
    do {
        std::size_t size = 0;
        for (unsigned input = 0; input < outputs.size(); ++input)
            size += requests.count({input, outputs[input]});
        largest = std::max(largest, size);
    } while (std::ranges::next_permutation(outputs).found);
    return largest;
}

TEST_CASE("matchers leave no request that could be added, and maximum-size finds the most") {
    const AllocatorSpec spec = GENERATE(
        AllocatorSpec{AllocatorKind::wavefront}, AllocatorSpec{AllocatorKind::maximum_size},
        AllocatorSpec{AllocatorKind::pim, 5}, AllocatorSpec{AllocatorKind::input_first, 5, Arbiter::matrix});
    const auto matcher = make_matcher(spec, 5, 5, 1, 0);
    Random random{3, Random::Purpose::testbench, 0};
    for (int round = 0; round < 200; ++round) {
        Matching requests;
        for (unsigned count = random.below(16); count != 0; --count)
            requests.emplace(random.below(5), random.below(5));
        const Matching found = matched(*matcher, requests);
        Mask inputs = 0;
        Mask outputs = 0;
        for (const auto& [input, output] : found) {
            inputs |= bit(input);
            outputs |= bit(output);
        }
        REQUIRE(std::ranges::includes(requests, found));
        REQUIRE(std::popcount(inputs) + std::popcount(outputs) == 2 * std::ssize(found));
        for (const auto& [input, output] : requests)
            REQUIRE(((inputs & bit(input)) | (outputs & bit(output))) != 0);
        if (spec.kind == AllocatorKind::maximum_size) REQUIRE(found.size() == largest_matching(requests));
    }
}

TEST_CASE("a wavefront starts one diagonal further each time") {
    const auto matcher = make_matcher({AllocatorKind::wavefront}, 3, 3, 1, 0);
    const Matching all{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}};
    CHECK(matched(*matcher, all) == Matching{{0, 0}, {1, 2}, {2, 1}});
    CHECK(matched(*matcher, all) == Matching{{0, 1}, {1, 0}, {2, 2}});
}

TEST_CASE("a rotating wavefront goes on from the first diagonal that it has served") {
    const auto matcher = make_matcher({AllocatorKind::rotating_wavefront}, 3, 3, 1, 0);
    matched(*matcher, {{0, 1}});
    CHECK(matched(*matcher, {{0, 0}, {0, 1}, {0, 2}}) == Matching{{0, 2}});
}

TEST_CASE("an input takes the lonely output") {
    const auto matcher = make_matcher({AllocatorKind::lonely_output}, 2, 2, 1, 0);
    CHECK(matched(*matcher, {{0, 0}, {0, 1}, {1, 0}}) == Matching{{0, 1}, {1, 0}});
}

TEST_CASE("a tree arbiter is fair to its groups, whatever their askers") {
    const auto matcher = make_matcher({.groups = 2}, 4, 1, 1, 0);
    for (const unsigned input : {0U, 2U, 1U, 2U, 0U}) {
        CHECK(matched(*matcher, {{0, 0}, {1, 0}, {2, 0}}) == Matching{{input, 0}});
    }
}

TEST_CASE("a matrix arbiter grants the least recently served") {
    const auto matcher = make_matcher({.arbiter = Arbiter::matrix}, 3, 1, 1, 0);
    for (const unsigned input : {1U, 0U, 2U}) matched(*matcher, {{input, 0}});
    for (const unsigned input : {1U, 0U, 2U, 1U}) {
        CHECK(matched(*matcher, {{0, 0}, {1, 0}, {2, 0}}) == Matching{{input, 0}});
    }
}

}  // namespace
}  // namespace weft::test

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
    SwitchAllocator on_masks{{}, ports, ports, vcs, bids, arena};
    SwitchAllocator on_lists{{}, ports, ports, vcs, bids, arena};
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
        REQUIRE(
            on_masks.allocate_quickly(asking, [&](unsigned lane, Lane /*state*/) { found |= bit(lane); }));
        REQUIRE(found == expected);
    }
}

}  // namespace
}  // namespace weft::test

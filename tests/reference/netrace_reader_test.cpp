#include "testbenches/trace/netrace_reader.hpp"

#include <cstdlib>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

struct Counts {
    std::uint64_t packets = 0;
    std::uint64_t bytes = 0;
    std::uint64_t waiting = 0;
    std::uint64_t awaited = 0;
    std::uint64_t edges = 0;
    std::uint64_t to_self = 0;
    Cycle last_cycle = 0;
    double mean_hops = 0;
};

int hops_on_8x8(int from, int to) {
    return std::abs(from % 8 - to % 8) + std::abs(from / 8 - to / 8);
}

Counts count(NetraceReader& reader) {
    Counts counts;
    std::set<std::uint32_t> waiting;
    double hops = 0;
    for (TracePacket packet; reader.next(packet);) {
        ++counts.packets;
        counts.bytes += packet.bytes;
        counts.waiting += waiting.erase(packet.id);
        counts.awaited += packet.dependents.empty() ? 0 : 1;
        counts.edges += packet.dependents.size();
        counts.to_self += packet.source == packet.destination ? 1 : 0;
        counts.last_cycle = packet.cycle;
        hops += hops_on_8x8(static_cast<int>(packet.source), static_cast<int>(packet.destination));
        waiting.insert(packet.dependents.begin(), packet.dependents.end());
    }
    counts.mean_hops = hops / static_cast<double>(counts.packets);
    return counts;
}

TEST_CASE("netrace's own sample traces read to their known counts") {
    const auto [name, expected] = GENERATE(table<std::string, Counts>({
        {"shrtex", {12, 224, 8, 6, 9, 0, 221, 5.1667}},
        {"example", {175, 4024, 120, 81, 136, 4, 6820, 5.4}},
        {"multiregion", {22968, 830080, 12564, 11172, 13168, 500, 324247, 5.5353}},
        {"lngrex", {81749, 2920040, 45082, 42483, 52672, 1406, 2325306, 5.5998}},
    }));
    const auto path = shared_path("inputs/netrace/" + name + ".tra.bz2");
    if (!path) return;
    INFO(*path);
    NetraceReader reader{*path};
    CHECK(reader.nodes() == 64);
    CHECK(reader.packets() == expected.packets);
    CHECK(reader.cycles() == expected.last_cycle);

    const Counts found = count(reader);
    CHECK(found.packets == expected.packets);
    CHECK(found.bytes == expected.bytes);
    CHECK(found.waiting == expected.waiting);
    CHECK(found.awaited == expected.awaited);
    CHECK(found.edges == expected.edges);
    CHECK(found.to_self == expected.to_self);
    CHECK(found.last_cycle == expected.last_cycle);
    CHECK(found.mean_hops == Approx(expected.mean_hops).margin(0.00005));
}

}  // namespace
}  // namespace weft::test

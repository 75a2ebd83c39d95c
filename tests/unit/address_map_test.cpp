#include <weft/core/random.hpp>
#include <weft/tlm/address_map.hpp>

#include "tests/support/catch.hpp"

namespace weft::test {

TEST_CASE("a divider agrees with division") {
    Random random{1, Random::Purpose::testbench, 0};
    const auto draw = [&] {
        return (std::uint64_t{random.below(~0U)} << 32U | random.below(~0U)) >> random.below(64);
    };
    unsigned wrong = 0;
    for (unsigned trial = 0; trial < 20'000; ++trial) {
        const std::uint64_t divisor = std::max<std::uint64_t>(1, draw());
        const std::uint64_t multiple = draw() / divisor * divisor;
        for (const std::uint64_t value : {draw(), multiple, multiple - 1, ~std::uint64_t{0}}) {
            wrong += Divider{divisor}.quotient(value) == value / divisor ? 0 : 1;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("overlapping ranges are refused by both names") {
    AddressMap map;
    map.add({0x1000, 0x1000}, 0, "ram");
    map.add(AddressRange{0x4000, 0x1000}.interleaved(0, 2, 64), 1, "bank");
    const auto adding = [&](AddressRange range) { return refusal([&] { map.add(range, 2, "rom"); }); };
    CHECK_THAT(adding({0x1fff, 1}), mentions("rom (0x1fff to 0x1fff) overlaps ram (0x1000 to 0x1fff)"));
    CHECK_THAT(adding({0, 0x3000}), mentions("overlaps ram"));
    CHECK_THAT(adding({0x4040, 64}), mentions("overlaps bank"));
    CHECK_THAT(adding(AddressRange{0x4000, 0x1000}.interleaved(0, 2, 64)), mentions("overlaps bank"));
    CHECK_THAT(adding(AddressRange{0x4000, 0x1000}.interleaved(1, 2, 32)), mentions("overlaps bank"));
    CHECK(map.decode(0x4040).target == Destination::unmapped);
    CHECK(adding(AddressRange{0x4000, 0x1000}.interleaved(1, 2, 64)).empty());
    CHECK(adding({0x2000, 0x2000}).empty());
    CHECK(adding({0, 0x1000}).empty());
    CHECK(map.decode(0x40c1).address == 0x41);
    CHECK(map.decode(0x1fff).target == 0);
    CHECK(map.decode(0x6000).block.first == 0x5000);
}

TEST_CASE("malformed ranges are refused") {
    const auto adding = [](AddressRange range) {
        return refusal([&] { AddressMap{}.add(range, 0, "ram"); });
    };
    const AddressRange range{0x1000, 0x1000};
    CHECK_THAT(adding({0x1000, 0}), mentions("ram: its address range is empty"));
    CHECK_THAT(adding({~std::uint64_t{0}, 2}), mentions("past the top"));
    CHECK_THAT(adding(range.seen_at(~std::uint64_t{0})), mentions("past the top"));
    CHECK_THAT(adding(range.seen_at(4).absolute()), mentions("choose one"));
    CHECK_THAT(adding(range.interleaved(2, 2, 64)), mentions("way 2 of 2"));
    CHECK_THAT(adding(range.interleaved(0, 2, 48)), mentions("power of two"));
    CHECK_THAT(adding(range.interleaved(0, 3, 64)), mentions("not a multiple"));
}

}  // namespace weft::test

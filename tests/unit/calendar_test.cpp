#include <set>

#include <weft/core/agenda.hpp>
#include <weft/core/random.hpp>
#include <weft/fast/calendar.hpp>

#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

TEST_CASE("calendars book the same cycles as plain sets, in any order of time") {
    const auto spread = GENERATE(300U, 5000U, 1'000'000U);
    Random random{spread, Random::Purpose::testbench, 0};
    Calendar::Shelf shelf;
    std::array<Calendar, 3> calendars;
    std::array<std::set<Cycle>, 3> sets;
    for (Cycle now = 0; now < 40'000; now += 20) {
        shelf.present = now / mask_bits;
        const unsigned a = random.below(3);
        const unsigned b = random.below(3);
        const Cycle from = now + random.below(spread);
        const unsigned cycles = 1 + random.below(random.chance(0.1) ? 200 : 8);
        std::vector<Cycle> free;
        for (Cycle cycle = from; free.size() < cycles; ++cycle) {
            if (!sets[a].contains(cycle) && !sets[b].contains(cycle)) free.push_back(cycle);
        }
        for (const unsigned each : {a, b}) sets[each].insert(free.begin(), free.end());
        const Span span = cycles == 1   ? book_few<1>(calendars[a], calendars[b], from, shelf)
                          : cycles == 5 ? book_few<5>(calendars[a], calendars[b], from, shelf)
                                        : book(calendars[a], calendars[b], from, cycles, shelf);
        REQUIRE(std::pair{span.head, span.tail} == std::pair{free.front(), free.back()});
    }
    CHECK(shelf.forgotten == 0);
}

TEST_CASE("a calendar does not grow while the present keeps up") {
    Calendar::Shelf shelf;
    Calendar calendar;
    for (Cycle now = 0; now < 1'000'000; now += 10) {
        shelf.present = now / mask_bits;
        book(calendar, calendar, now + 100, 4, shelf);
    }
    CHECK(shelf.spare_bytes == Calendar::Shelf{}.spare_bytes);
}

TEST_CASE("a calendar without room forgets bookings, and invents none") {
    Calendar::Shelf shelf{.spare_bytes = 1000};
    Calendar calendar;
    for (Cycle from = 0; from < 500'000; from += 50)
        REQUIRE(book(calendar, calendar, from, 50, shelf).head == from);
    CHECK(shelf.spare_bytes < 1000);
    CHECK(shelf.forgotten > 0);
}

TEST_CASE("a long backlog is served in order") {
    Calendar::Shelf shelf;
    Calendar calendar;
    Span last{};
    for (unsigned packet = 0; packet < 200'000; ++packet) last = book(calendar, calendar, 0, 10, shelf);
    CHECK(last.tail == 1'999'999);
}

TEST_CASE("an agenda runs near and far jobs in their own cycles") {
    Random random{1, Random::Purpose::testbench, 0};
    Agenda agenda;
    std::vector<Cycle> due;
    const auto add = [&](Cycle now) {
        due.push_back(now + 1 + random.below(random.chance(0.5) ? 70 : 6000));
        agenda.add(due.back(), static_cast<Agenda::Job>(due.size() - 1));
    };
    for (unsigned job = 0; job < 5; ++job) add(0);
    std::size_t done = 0;
    for (Cycle last = 0, now = agenda.next(); now != never; last = std::exchange(now, agenda.next())) {
        REQUIRE(now > last);
        agenda.run(now, [&](Agenda::Job job) {
            done += std::exchange(due[job], never) == now ? 1 : 0;
            if (due.size() < 5000) add(now);
        });
    }
    CHECK(done == 5000);
}

}  // namespace
}  // namespace weft::test

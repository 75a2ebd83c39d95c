#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

TEST_CASE("every packet of Netrace's sample traces is delivered") {
    struct Sample {
        std::string name;
        unsigned packets;
        unsigned flits;
        double hops;
    };
    for (const Sample& sample :
         {Sample{"shrtex", 12, 20, 5.1667}, Sample{"example", 175, 339, 5.4},
          Sample{"multiregion", 22'968, 63'364, 5.5353}, Sample{"lngrex", 81'749, 223'377, 5.5998}}) {
        const auto trace = shared_path("inputs/netrace/" + sample.name + ".tra.bz2");
        if (!trace) return;
        const auto result = weft_json({"run", "--trace", *trace});
        CAPTURE(sample.name);
        CHECK(result["packets"]["created"] == sample.packets);
        CHECK(result["packets"]["delivered"] == sample.packets);
        CHECK(result["flits"]["delivered"] == sample.flits);
        CHECK(result["hops"].get<double>() == Approx(sample.hops).margin(0.00005));
    }
}

}  // namespace
}  // namespace weft::test

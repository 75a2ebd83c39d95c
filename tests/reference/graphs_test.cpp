#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

TEST_CASE("the video decoder's graph gets its published optimum") {
    const auto path = shared_path("inputs/graphs/vopd.app");
    if (!path) return;
    CHECK(weft_json({"map", *path, "--topology", "mesh:4x4"})["cost"] == 4119);
}

TEST_CASE("a file from the TGFF generator runs to its end") {
    const auto path = shared_path("inputs/graphs/002_040.tgff");
    if (!path) return;
    const auto json = weft_json({"run", "--graph", *path, "--effort", "0.05"});
    CHECK(json["tasks"]["finished"] == 40);
    CHECK(json["packets"]["delivered"] == 52 * 1024 / 64);
}

}  // namespace
}  // namespace weft::test

#include <fmt/format.h>

#include <cmath>

#include <weft/core/text.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

/// One run of BookSim.
struct Point {
    double share;  ///< Of the saturation load.
    std::string rate;
    double latency;
};

/// The lightest load comes first.
std::vector<Point> read_curve(const std::string& path, const std::string& config) {
    const auto lines = split(read_file(path), "\n");
    const auto header = split(lines.front(), ",");
    std::vector<Point> curve;
    for (const std::string& line : lines) {
        const auto cells = split(line, ",");
        const auto cell = [&](const char* column) {
            return cells.at(index_of_name(column, header, "column"));
        };
        if (cell("config") != config) continue;
        curve.push_back({std::stod(cell("share")), cell("injection_rate"), std::stod(cell("latency"))});
    }
    std::ranges::sort(curve, {}, &Point::share);
    return curve;
}

}  // namespace

TEST_CASE("weft booksim follows BookSim's curves") {
    const auto folder = shared_path("reference/curves");
    if (!folder) return;
    const std::string name =
        GENERATE("mesh8_uniform", "mesh8_transpose", "mesh8_bursty", "mesh8_single_flit", "mesh8_wormhole",
                 "mesh8_short_buffers", "mesh8_speculative", "mesh8_islip_slow", "mesh4x4x4", "ring16",
                 "torus8_uniform", "torus8_tornado", "mesh8_valiant", "mesh8_xy_yx", "butterfly4x3", "cmesh4",
                 "crossbar16", "dragonfly2", "fattree4x3", "flatfly4");
    const auto curve = read_curve(*folder + "/expected.csv", name + ".cfg");
    REQUIRE(curve.size() == 5);
    for (const Point& point : curve) {
        const bool lightest = &point == &curve.front();
        Arguments arguments{"booksim", fmt::format("{}/{}.cfg", *folder, name),
                            "injection_rate=" + point.rate, "latency_thres=10000.0"};
        if (lightest) arguments.emplace_back("sample_period=40000");
        const nlohmann::json result = weft_json(arguments);
        const double latency = result.at("latency").at("mean");
        const double bound = lightest ? 0.015 : point.share <= 0.7 ? 0.03 : 0.06;
        CAPTURE(name, point.share, point.latency, latency);
        CHECK(result.at("status") == "ok");
        CHECK(std::abs(latency / point.latency - 1) <= bound);
    }
}

TEST_CASE("each real configuration that BookSim runs gives a report") {
    const auto folder = shared_path("inputs/booksim");
    if (!folder) return;
    const std::string name = GENERATE(
        "examples/anynet/anynet_config", "examples/cmeshconfig", "examples/dragonflyconfig",
        "examples/fattree_config", "examples/flatflyconfig", "examples/mesh88_lat", "examples/singleconfig",
        "examples/torus88", "runfiles/dragonflyconfig", "runfiles/ftreeconfig", "runfiles/meshconfig",
        "others/dragonfly_pin2", "others/flatfly_valiant.cfg", "others/manual_4x4_torus_transpose_0.1_1.txt");
    const Outcome outcome =
        weft_command({"booksim", fmt::format("{}/{}", *folder, name), "sample_period=20", "batch_size=5"});
    CAPTURE(name, outcome.err);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, mentions("Packet latency average = "));
}

}  // namespace weft::test

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

Arguments quick_sweep(const Arguments& more) {
    Arguments arguments{"sweep", "--topology", "mesh:3x3", "--set", "run.precision=0.04"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
}

TEST_CASE("a sweep finds the reference mesh's saturation, beside its bounds") {
    const auto json = weft_json({"sweep", "--set", "run.precision=0.02"});
    CHECK(json["saturation"].get<double>() == Approx(0.405).epsilon(0.03));
    CHECK(json["zero_load_latency"].get<double>() == Approx(30).epsilon(0.02));
    CHECK(json["bounds"]["throughput"].get<double>() == Approx(0.5));
    CHECK(json["bounds"]["zero_load_latency"].get<double>() == Approx(30));
    const auto between = [&](double low, double high) {
        return std::ranges::count_if(json["points"],
                                     [&](auto& each) { return each["rate"] > low && each["rate"] < high; });
    };
    CHECK(between(0, 0.11) >= 1);
    CHECK(between(0.32, 0.42) >= 5);
}

TEST_CASE("a sweep finds the saturation of a lone queue, as its closed form gives it") {
    // A source with a link of its own is a Geo/D/1 queue, whose mean wait is rate * (flits - 1) / (2 - 2 *
    // rate).
    const auto json = weft_json({"sweep", "--topology", "line:2", "--traffic", "neighbor", "--packet", "16",
                                 "--set", "run.precision=0.02"});
    const double unhindered = 4 * 2 + 2 + 15;
    const double wait = 2 * unhindered;
    CHECK(json["saturation"].get<double>() == Approx(2 * wait / (2 * wait + 15)).epsilon(0.02));
}

TEST_CASE("a sweep does not depend on its workers") {
    const std::string alone = weft_command(quick_sweep({"--jobs", "1"})).out;
    CHECK_THAT(alone, mentions("saturates at"));
    CHECK(weft_command(quick_sweep({"--jobs", "5", "--launcher", "nice -n 1"})).out == alone);
}

TEST_CASE("given rates are the points of a sweep, and each is a run") {
    const auto json = weft_json(quick_sweep({"--rates", "0.2,0.1", "--cycles", "2000", "--warmup", "500"}));
    CHECK(json["saturation"].is_null());
    REQUIRE(json["points"].size() == 2);
    auto run = weft_json({"run", "--topology", "mesh:3x3", "--rate", "0.2", "--cycles", "2000", "--warmup",
                          "500", "--set", "run.precision=0.04"});
    run.erase("host");
    run["rate"] = 0.2;
    CHECK(json["points"][1] == run);
}

TEST_CASE("a network that carries every load has no saturation point") {
    const auto json =
        weft_json(quick_sweep({"--topology", "ring:4", "--traffic", "neighbor", "--packet", "1"}));
    CHECK(json["saturation"].is_null());
    CHECK(json["points"].back()["rate"] == 1);
}

TEST_CASE("a sweep scales a graph's flows") {
    const ScratchFolder folder;
    const auto json = weft_json(
        quick_sweep({"--topology", "line:4", "--graph",
                     folder.write("g.csv", "source,destination,bandwidth\na,c,100\nb,d,100\n"), "--placement",
                     folder.write("p.json", R"({"placement": {"a": 0, "b": 1, "c": 2, "d": 3}})")}));
    // Both flows cross one link, and four nodes share its flit.
    CHECK(json["bounds"]["throughput"].get<double>() == Approx(0.25));
    CHECK(json["saturation"].get<double>() == Approx(0.235).margin(0.015));
}

TEST_CASE("curves are compared in a plot, a table and a drawing, where names stay text") {
    const ScratchFolder folder;
    std::ignore = folder.write("=1+1<b>.yaml", "network: {topology: 'mesh:3x3'}\nrun: {cycles: 1000}\n");
    const Outcome outcome =
        execute({"env", "-C", folder / "", binary_path("weft"), "sweep", "=1+1<b>.yaml", "--compare",
                 "routing=dor,valiant", "--rates", "0.1,0.2", "--csv", "c.csv", "--svg", "c.svg"});
    REQUIRE(outcome.status == 0);
    CHECK_THAT(outcome.out, mentions("b  =1+1<b>.yaml, routing valiant: "));
    CHECK_THAT(read_file(folder / "c.csv"), mentions("\n\"'=1+1<b>.yaml, routing valiant\",0.2,ok,"));
    CHECK_THAT(read_file(folder / "c.svg"),
               mentions("=1+1&#60;b&#62;.yaml, routing dor") && !mentions("<b>"));
}

TEST_CASE("rates that lie far apart give a range, and no saturation point") {
    const Arguments sweep = quick_sweep({"--traffic", "hotspot", "--rates", "0.05,0.9"});
    CHECK(weft_json(sweep)["saturation"].is_null());
    CHECK_THAT(weft_command(sweep).out, mentions("saturates between 0.05 and 0.9"));
}

TEST_CASE("a point that cannot run leaves the rest of a sweep") {
    const auto json =
        weft_json(quick_sweep({"--injection", "bursty", "--packet", "1", "--rates", "0.1,0.9"}));
    CHECK(json["points"][0]["status"] == "ok");
    CHECK(json["points"][1]["status"] == "error");
    CHECK(json["saturation"].is_null());
}

TEST_CASE("a sweep refuses bad input before its work") {
    const auto [options, complaint] = GENERATE(table<Arguments, std::string>({
        {{"--rates", "0.1,2"}, "--rates"},
        {{"--csv", "/nowhere/c.csv"}, "cannot write"},
        {{"--vcd", "w.vcd"}, "belongs to one run"},
        {{"--compare", "routing"}, "KEY=A,B"},
        {{"--compare", "vcs=1,2,3,4", "--compare", "buffer=1,2,3,4"}, "limit of 12 curves"},
        {{"--launcher", "no-such-launcher"}, "--launcher no-such-launcher"},
        {{"--timing", "fast", "--routing", "odd-even"}, "fast timing cannot honour"},
    }));
    const Outcome outcome = weft_command(quick_sweep(options));
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, mentions(complaint));
}

}  // namespace
}  // namespace weft::test

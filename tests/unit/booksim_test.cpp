#include <cmath>

#include "platforms/booksim/keys.hpp"
#include "platforms/booksim/translate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

#include <weft/config/network_settings.hpp>

namespace weft::test {
namespace {

using Overrides = std::vector<std::string>;
using Mix = std::vector<Weighted<unsigned>>;

constexpr const char* small_mesh = "topology = mesh;\nk = 4;\nrouting_function = dor;\n";

RunSpec translate(const std::string& text, Overrides overrides = {}) {
    const ScratchFolder folder;
    overrides.insert(overrides.begin(), folder.write("test.cfg", text));
    return translate_booksim(overrides);
}

RunSpec with(const Overrides& overrides) {
    return translate(small_mesh, overrides);
}

/// Every setting of a run, as text.
std::string shown(RunSpec run) {
    Settings settings = network_settings(run.network);
    settings += traffic_settings(run.traffic);
    std::string text;
    for (const Setting& setting : settings.all()) text += setting.key + "=" + setting.field.show() + "\n";
    const PeriodRule rule = run.periods.value_or(PeriodRule{});
    for (const double figure :
         {static_cast<double>(rule.period), 1.0 * rule.warmup_periods, 1.0 * rule.max_periods,
          rule.latency_limit, rule.warmup_latency_change, rule.warmup_accepted_change,
          rule.stop_latency_change, rule.stop_accepted_change}) {
        text += std::to_string(figure) + "\n";
    }
    return text;
}

void check_settings(const Overrides& overrides, const std::vector<std::string>& lines) {
    const std::string text = shown(with(overrides));
    for (const std::string& line : lines) CHECK_THAT(text, mentions(line + "\n"));
}

}  // namespace

TEST_CASE("absent BookSim keys have BookSim's defaults") {
    const std::string text = shown(translate("routing_function = dim_order;"));
    for (const char* line :
         {"topology=torus:8x8", "ring_channels=by-coordinate", "link_latency=2", "terminal_latency=1",
          "vcs=16", "buffer=8", "route_delay=1", "traversal_delay=1", "vc_allocator=islip",
          "switch_allocator=islip", "vc_release=tail-sent", "staging=rounds", "pattern=uniform", "rate=0.1",
          "packet=1", "injection=bernoulli",
          "1000.000000\n3.000000\n10.000000\n500.000000\n0.050000\n0.050000\n0.050000\n0.050000"}) {
        CHECK_THAT(text, mentions(std::string{line} + "\n"));
    }
}

TEST_CASE("BookSim files read alike however they were saved or typed") {
    const std::string clean = shown(with({"packet_size={{1,3}}", "injection_rate=0.25"}));
    for (const char* text : {"\xEF\xBB\xBFtopology = mesh;\r\nk = 4;\r\n\r\nrouting_function = "
                             "dor;\r\npacket_size = {{1,3}};\r\ninjection_rate = .25",
                             "Topology\t=\tMESH; K=4.0;; routing_function\n=\nDor; packet_size = { {1, 3} }; "
                             "injection_rate = 25e-2;",
                             "// k = 9;\ntopology = mesh;// caf\xC3\xA9\nk = 4// four\n; routing_function = "
                             "dor; packet_size = {{1,3},7};\n"
                             "injection_rate = {0.25,0.9}; internal_speedup = 1; # end"}) {
        CHECK(shown(translate(text)) == clean);
    }
}

TEST_CASE("BookSim arguments apply from left to right") {
    const ScratchFolder folder;
    const std::string base = folder.write("k=4.cfg", small_mesh);
    const std::string deep = folder.write("deep.cfg", "n = 3; classes = 2;");
    CHECK(translate_booksim({"k=2", base}).network.topology == "mesh:4x4");
    CHECK(translate_booksim({base, "k=2", deep, "classes=1"}).network.topology == "mesh:2x2x2");
    CHECK(with({"packet_size={2}", "packet_size=6"}).traffic.packet_flits == Mix{{6}});
}

TEST_CASE("BookSim syntax errors name the file and line") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"k = 4;\r\nn = 2\r\nseed = 1;", "test.cfg:2: expected \";\" after n = 2"},
        {"\n\n/* note */", "test.cfg:3: expected a statement"},
        {"k 4;", "test.cfg:1: expected \"=\" after k"},
        {"k = ;", "expected a value for k"},
        {"k = 4; n", "but found nothing"},
        {"traffic = hotspot({1,2};", "brackets"},
        {"packet_size = {{1 9}};", "expected \",\""},
        {std::string{"\xFF\xFEk\0", 4}, "UTF-8"},
    }));
    CHECK_THAT(refusal([text = text] { translate(text); }), mentions(message));
    CHECK_THAT(refusal([] { translate_booksim({"absent.cfg"}); }), mentions("absent.cfg: cannot read"));
}

TEST_CASE("BookSim's router keys become settings") {
    check_settings({"num_vcs=3", "vc_buf_size=5", "routing_delay=2", "vc_alloc_delay=3", "sw_alloc_delay=4",
                    "st_prepare_delay=2", "st_final_delay=3", "credit_delay=6", "speculative=1",
                    "wait_for_tail_credit=1", "seed=77"},
                   {"vcs=3", "buffer=5", "route_delay=2", "vc_allocation_delay=3",
                    "switch_allocation_delay=4", "traversal_delay=5", "credit_delay=6", "speculative=true",
                    "vc_release=tail-credit", "link_latency=1", "network.seed=77"});
    check_settings({"num_vcs=4", "buf_size=11"}, {"buffer=2"});
    check_settings(
        {"vc_allocator=islip(3)", "sw_allocator=separable_output_first"},
        {"vc_allocator_iterations=3", "switch_allocator=output-first", "switch_allocator_iterations=1"});
    check_settings({"vc_allocator=separable_input_first(round_robin)"}, {"vc_allocator=input-first"});
    check_settings({"topology=torus", "n=1", "routing_function=dim_order_bal", "use_noc_latency=0"},
                   {"topology=torus:4", "ring_channels=balanced", "link_latency=1"});
}

TEST_CASE("BookSim's traffic keys become settings") {
    check_settings({"packet_size=4", "injection_rate=0.125"}, {"rate=0.5"});
    check_settings({"packet_size=4", "injection_rate=1", "injection_rate_uses_flits=1"}, {"rate=1"});
    check_settings({"packet_size={{1,9}}", "packet_size_rate={{3,1}}", "injection_rate=0.25"},
                   {"packet=1:3,9", "rate=0.75"});
    check_settings({"packet_size={1,9}"}, {"packet=1"});
    check_settings({"packet_size={{1,2,3}}", "packet_size_rate={{0,2}}"}, {"packet=2:2,3:2"});
    check_settings({"traffic=hotspot({{1,2},{3,1}})"}, {"hotspots=1:3,2", "hotspot_share=1"});
    check_settings({"traffic=hotspot({5,9})"}, {"hotspots=5:9"});
    check_settings({"traffic=background({{1,2}})"}, {"pattern=background", "excluded=1,2"});
    check_settings({"traffic=randperm", "perm_seed=5"}, {"permutation_seed=5"});
    check_settings({"traffic={randperm(6),uniform}", "perm_seed=5"}, {"permutation_seed=6"});
}

TEST_CASE("on_off solves for whichever probability is negative") {
    // 0.1 packets per cycle = 0.5 * 0.01 / (0.01 + 0.04)
    for (const Overrides& overrides :
         {Overrides{"injection_process=on_off", "burst_alpha=0.01", "burst_beta=0.04"},
          Overrides{"injection_process=on_off({-1,0.04,0.5})"},
          Overrides{"injection_process=on_off({0.01,-1})", "burst_r1=0.5"}}) {
        const TrafficSpec traffic = with(overrides).traffic;
        CHECK(traffic.injection == Injection::bursty);
        CHECK(traffic.burst.value_or(0) == Approx(25));
        CHECK(traffic.gap.value_or(0) == Approx(100));
    }
    CHECK(shown(with({"injection_process=on_off", "burst_beta=0"})) == shown(with({})));
}

TEST_CASE("BookSim's run keys become the period rule") {
    check_settings(
        {"sample_period=50", "warmup_periods=0", "max_samples=7", "latency_thres=-1", "warmup_thres=0.1",
         "acc_warmup_thres=0.2", "stopping_thres={0.3}", "acc_stopping_thres=-1.0"},
        {"50.000000\n0.000000\n7.000000\n-1.000000\n0.100000\n0.200000\n0.300000\ninf"});
}

TEST_CASE("no BookSim key is ignored unless it is inert") {
    // Under these, every translated key has an effect.
    const Overrides context{"topology=torus", "speculative=1", "packet_size={{1,2}}",
                            "injection_process=on_off", "traffic=randperm"};
    const std::string plain = shown(with(context));
    for (const booksim::Key& key : booksim::keys()) {
        const std::string name{key.name};
        CAPTURE(name);
        Overrides overrides = context;
        if (name == "xr") overrides.emplace_back("traffic=tornado");
        overrides.push_back(name + "=nonsense");
        if (key.use == booksim::Use::inert) {
            CHECK(shown(with(overrides)) == plain);
        } else {
            CHECK_THAT(refusal([&] { with(overrides); }), mentions(name + " = nonsense"));
        }
    }
}

TEST_CASE("BookSim keys of another topology or mode are accepted") {
    CHECK(shown(with({"xr=2", "use_noc_latency=0", "spec_check_elig=0", "burst_alpha=0.9", "perm_seed=3",
                      "priority=class"})) == shown(with({})));
}

TEST_CASE("one error lists every refused and unknown BookSim key") {
    const std::string message = refusal([] {
        translate(std::string{small_mesh} + "num_vc = 2;\ninput_speedup = 2;\nsw_allocator = wavefront;\n",
                  {"stats_out=-"});
    });
    CHECK_THAT(message, mentions("4 keys are refused"));
    CHECK_THAT(message, mentions("test.cfg:4: unknown key \"num_vc\"; the nearest is \"num_vcs\""));
    CHECK_THAT(message, mentions("test.cfg:5: input_speedup = 2: not supported; use 1"));
    CHECK_THAT(message, mentions("test.cfg:6: sw_allocator = wavefront: not supported; choose from islip"));
    CHECK_THAT(message, mentions("command line: stats_out = -: not supported; remove it"));
}

TEST_CASE("BookSim values that cannot be run are refused under BookSim's names") {
    const auto refuses = [](const Overrides& overrides, const std::string& message) {
        CHECK_THAT(refusal([&] { with(overrides); }), mentions(message));
    };
    refuses({"topology=torus", "num_vcs=1"}, "num_vcs = 1: a torus needs 2");
    refuses({"topology=torus", "num_vcs=3"}, "num_vcs = 3: a torus needs an even number");
    refuses({"routing_function=dim_order_bal"}, "routing_function = dim_order_bal");
    refuses({"k=300"}, "k = 300: ");
    refuses({"k=6", "traffic=shuffle"}, "traffic = shuffle: shuffle traffic needs");
    refuses({"traffic=hotspot"}, "name the hot nodes");
    refuses({"traffic=hotspot(16)"}, "nodes 0 to 15");
    refuses({"traffic=background({1,2})"}, "braces of its own");
    refuses({"traffic=tornado({2,4})"}, "takes no parameters");
    refuses({"packet_size=20"}, "injection_rate = 0.1: that is 2 flits");
    refuses({"injection_rate=0"}, "injection_rate = 0");
    refuses({"injection_process=on_off({0.01,0.5})"}, "burst_r1 = 5.1");
    refuses({"injection_process=on_off({0.1,0.1,0.5})"}, "exactly one");
    refuses({"sw_allocator=separable_input_first(matrix)"}, "arbiter matrix");
    refuses({"st_final_delay=0"}, "st_final_delay = 0");
    refuses({"buf_size=15"}, "buf_size = 15");
    refuses({"max_samples=3"}, "max_samples = 3: it includes the warm-up");
    CHECK_THAT(refusal([] { translate(""); }), mentions("routing_function = none"));
}

}  // namespace weft::test

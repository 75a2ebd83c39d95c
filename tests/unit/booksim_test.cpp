#include <cmath>
#include <regex>

#include "platforms/booksim/keys.hpp"
#include "platforms/booksim/translate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

using Overrides = std::vector<std::string>;
using Mix = std::vector<Weighted<unsigned>>;

constexpr const char* small_mesh = "topology = mesh;\nk = 4;\nrouting_function = dor;\n";

RunSpec translate(const std::string& text, Overrides overrides = {}) {
    const ScratchFolder folder;
    overrides.insert(overrides.begin(), folder.write("test.cfg", text));
    return translate_booksim(overrides).spec;
}

RunSpec with(const Overrides& overrides) {
    return translate(small_mesh, overrides);
}

/// Every setting of a run, as text.
std::string shown(RunSpec run) {
    Settings settings = run_settings(run);
    settings += period_settings(run.periods ? *run.periods : run.periods.emplace());
    for (std::size_t index = 0; index < run.classes.roles.size(); ++index)
        settings += class_settings(run.classes, index);
    std::string text;
    for (const Setting& setting : settings.all()) text += setting.key + "=" + setting.field.show() + "\n";
    return text;
}

void check_settings(const Overrides& overrides, const std::vector<std::string>& lines) {
    const std::string text = shown(with(overrides));
    for (const std::string& line : lines) CHECK_THAT(text, mentions(line + "\n"));
}

}  // namespace

TEST_CASE("absent BookSim keys have BookSim's defaults") {
    const std::string text = shown(translate("routing_function = dim_order;"));
    for (const char* line : {"topology=torus:8x8",
                             "ring_channels=by-coordinate",
                             "link_latency=2",
                             "terminal_latency=1",
                             "vcs=16",
                             "buffer=8",
                             "route_delay=1",
                             "traversal_delay=1",
                             "vc_allocator=islip",
                             "switch_allocator=islip",
                             "vc_release=tail-sent",
                             "staging=rounds",
                             "pattern=uniform",
                             "rate=0.1",
                             "packet=1",
                             "injection=bernoulli",
                             "length=1000",
                             "periods.warmup=3",
                             "most=10",
                             "latency_limit=500",
                             "warmup_latency_change=0.05",
                             "warmup_accepted_change=0.05",
                             "stop_latency_change=0.05",
                             "stop_accepted_change=0.05"}) {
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
    CHECK(translate_booksim({"k=2", base}).spec.network.topology == "mesh:4x4");
    CHECK(translate_booksim({base, "k=2", deep, "classes=1"}).spec.network.topology == "mesh:2x2x2");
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
    check_settings({"num_vcs=2", "input_speedup=4", "output_speedup=3", "internal_speedup=1.5"},
                   {"input_speedup=2", "output_speedup=3", "internal_speedup=1.5", "staging=rounds"});
    check_settings(
        {"vc_allocator=pim(2)", "sw_allocator=separable_input_first(matrix)", "buffer_policy=shared",
         "private_buf_size=3"},
        {"vc_allocator=pim", "vc_allocator_iterations=2", "switch_arbiter=matrix", "shared_buffer=5"});
    check_settings({"num_vcs=4", "buf_size=11"}, {"buffer=2"});
    check_settings(
        {"vc_allocator=islip(3)", "sw_allocator=separable_output_first"},
        {"vc_allocator_iterations=3", "switch_allocator=output-first", "switch_allocator_iterations=1"});
    check_settings({"vc_allocator=separable_input_first(round_robin)"}, {"vc_allocator=input-first"});
    check_settings({"topology=torus", "n=1", "routing_function=dim_order_bal", "use_noc_latency=0"},
                   {"topology=torus:4", "ring_channels=balanced", "link_latency=1"});
}

TEST_CASE("BookSim's finer allocation keys become settings") {
    check_settings({"vc_allocator=loa", "sw_allocator=separable_input_first(tree(2,matrix))"},
                   {"vc_allocator=lonely-output", "switch_arbiter=matrix", "switch_arbiter_groups=2"});
    check_settings({"speculative=1", "spec_check_cred=0", "spec_sw_allocator=rr_wavefront",
                    "spec_mask_by_reqs=1", "vc_allocator=piggyback"},
                   {"speculation_check=free", "speculative_allocator=rotating-wavefront",
                    "speculative_grants=yield-to-requests", "piggyback=true"});
    check_settings(
        {"priority=local_age", "vc_priority_donation=1", "vc_shuffle_requests=1", "vc_prioritize_empty=1"},
        {"arbitration=local-age", "rank_lanes=true", "priority_donation=true", "interleave_vcs=true",
         "prefer_empty_vcs=false"});
    check_settings({"output_buffer_size=2"}, {"router.queue=0"});
    check_settings({"output_buffer_size=2", "output_speedup=2"}, {"router.queue=2"});
    check_settings({"use_read_write={1,0}", "classes=2", "read_reply_end_vc=9"},
                   {"first_vcs=0,2,8,10,0", "vc_counts=6,6,2,6,16", "network.vcs=16"});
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

TEST_CASE("BookSim's topologies become settings") {
    check_settings({"topology=torus", "num_vcs=3"}, {"share_middle_vc=true"});
    check_settings({"topology=fly", "n=3", "routing_function=dest_tag", "traffic=tornado"},
                   {"topology=butterfly:4,3", "grid=4x4x4"});
    check_settings({"topology=cmesh", "c=4", "xr=2", "yr=2"},
                   {"topology=cmesh-express:4x4,4", "routing=express", "wire_reach=1"});
    check_settings({"topology=dragonflynew", "k=2", "n=1", "routing_function=min", "buf_size=64"},
                   {"topology=dragonfly:2,4,2", "network.vcs=2", "network.buffer=4", "global_latency=100"});
    CHECK_THAT(
        shown(with({"topology=flatfly", "k=2", "x=2", "c=16", "xr=4", "yr=4", "routing_function=ran_min"})),
        mentions("terminal_latencies=0-0: 3, 1-1: 2, 2-2: 2, 3-3: 3, 4-4: 3"));
    // Four routers in rows of three: router 3 lies below router 0.
    check_settings({"topology=flatfly", "n=1", "x=3", "routing_function=ran_min"},
                   {"link_latencies=0-1: 1, 0-2: 2, 0-3: 1, 1-2: 1, 1-3: 2, 2-3: 3"});
}

TEST_CASE("BookSim's classes and replies become settings") {
    check_settings({"classes=3", "packet_size={2,20}", "priority=class", "class_priority={-1,4}",
                    "vc_allocator=select", "sw_allocator=select"},
                   {"traffic.rate=0.2", "classes.2.rate=1", "classes.2.overload=2", "classes.0.priority=0",
                    "classes.2.priority=5", "arbitration=priority"});
    // The four sizes add up to 11, so BookSim counts 5 flits for a request and its reply.
    check_settings(
        {"use_read_write=1", "write_request_size=4", "read_reply_size=5", "injection_rate=0.5",
         "injection_rate_uses_flits=1"},
        {"network.vcs=6", "first_vcs=0,2,8,10", "traffic.rate=0.1", "write_flits=4", "read_reply_flits=5"});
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
        {"length=50", "periods.warmup=0", "most=7", "latency_limit=-1", "warmup_latency_change=0.1",
         "warmup_accepted_change=0.2", "stop_latency_change=0.3", "stop_accepted_change=-1"});
}

TEST_CASE("no BookSim key is ignored unless it is inert") {
    // Under these, every translated key has an effect.
    const Overrides context{"topology=torus", "speculative=1", "packet_size={{1,2}}",
                            "injection_process=on_off", "traffic=randperm"};
    const std::pair<const char*, Overrides> special_contexts[] = {
        {"c|x|xr|yr", {"topology=flatfly", "routing_function=ran_min"}},
        {"network_file", {"topology=anynet", "routing_function=min"}},
        {"class_priority", {"priority=class"}},
        {"vc_priority_donation", {"priority=age"}},
        {"(read|write)_.*(size|vc|fraction)", {"use_read_write=1"}},
        {".*_subnet", {"use_read_write=1", "subnets=2"}},
        {"private_buf.*|max_held_slots", {"buffer_policy=limited"}},
        {"spec_mask_by_reqs", {"spec_sw_allocator=islip"}},
        {"batch_.*|max_outstanding_requests", {"sim_type=batch"}},
    };
    const std::string plain = shown(with(context));
    for (const booksim::Key& key : booksim::keys()) {
        const std::string name{key.name};
        CAPTURE(name);
        Overrides overrides = context;
        for (const auto& [keys, more] : special_contexts) {
            if (std::regex_match(name, std::regex{keys}))
                overrides.insert(overrides.end(), more.begin(), more.end());
        }
        overrides.push_back(name + "=nonsense");
        if (key.use == booksim::Use::inert || key.use == booksim::Use::output) {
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
        translate(std::string{small_mesh} + "num_vc = 2;\nnoq = 1;\nsw_allocator = best;\n",
                  {"router=event"});
    });
    CHECK_THAT(message, mentions("4 keys are refused"));
    CHECK_THAT(message, mentions("test.cfg:4: unknown key \"num_vc\"; the nearest is \"num_vcs\""));
    CHECK_THAT(message, mentions("test.cfg:5: noq = 1: not supported; use 0"));
    CHECK_THAT(message, mentions("test.cfg:6: sw_allocator = best: not supported; choose from islip"));
    CHECK_THAT(message, mentions("command line: router = event: not supported; use iq"));
    CHECK_THAT(message, mentions("--ignore-unknown"));
}

TEST_CASE("BookSim values that cannot be run are refused under BookSim's names") {
    const auto refuses = [](const Overrides& overrides, const std::string& message) {
        CHECK_THAT(refusal([&] { with(overrides); }), mentions(message));
    };
    refuses({"routing_function=valiant", "num_vcs=1"}, "num_vcs = 1: mesh:4x4 with valiant routing needs 2");
    refuses({"use_read_write=1", "num_vcs=4"}, "read_request_end_vc = 5");
    refuses({"vc_allocator=piggyback"}, "it needs speculative = 1");
    refuses({"output_buffer_size=0"}, "output_buffer_size = 0");
    refuses({"measure_stats=0"}, "at least one class");
    refuses({"classes=2", "latency_thres={100,200}"}, "give all classes the same");
    refuses({"traffic=tornado", "xr=2"}, "needs a grid of 8x8 nodes");
    refuses({"limit=8"}, "limit = 8");
    refuses({"routing_function=dim_order_bal"}, "routing_function = dim_order_bal");
    refuses({"k=300"}, "k = 300: ");
    refuses({"k=6", "traffic=shuffle"}, "traffic = shuffle: shuffle traffic needs");
    refuses({"traffic=hotspot(16)"}, "nodes 0 to 15");
    refuses({"traffic=background({1,2})"}, "braces of its own");
    refuses({"traffic=tornado({2,4})"}, "takes no parameters");
    refuses({"injection_rate=2"}, "injection_rate = 2: that is 2 packets");
    refuses({"injection_rate=0"}, "injection_rate = 0");
    refuses({"injection_process=on_off({0.01,0.5})"}, "burst_r1 = 5.1");
    refuses({"injection_process=on_off({0.1,0.1,0.5})"}, "exactly one");
    refuses({"sw_allocator=separable_input_first(tree)"}, "arbiter tree");
    refuses({"st_final_delay=0"}, "st_final_delay = 0");
    refuses({"buf_size=15"}, "buf_size = 15");
    refuses({"max_samples=3"}, "max_samples = 3: it includes the warm-up");
    CHECK_THAT(refusal([] { translate(""); }), mentions("routing_function = none"));
}

}  // namespace weft::test

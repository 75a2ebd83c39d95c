#include <weft/core/text.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

constexpr const char* small_mesh = "topology = mesh; k = 3; routing_function = dor; routing_delay = 0;";

Outcome booksim(Arguments arguments, const std::string& config = small_mesh) {
    const ScratchFolder folder;
    arguments.insert(arguments.begin(), {"booksim", folder.write("test.cfg", config)});
    return weft_command(arguments);
}

/// The number after the last `label` in a report, or that of the `line`-th line below it.
double figure(const Outcome& outcome, const std::string& label, unsigned line = 0) {
    CAPTURE(outcome.err, label);
    std::size_t place = outcome.out.rfind(label);
    REQUIRE(place != std::string::npos);
    for (; line > 0; --line) place = outcome.out.find('\n', place) + 1;
    return std::stod(outcome.out.substr(outcome.out.find("= ", place) + 2));
}

Outcome anynet(const std::string& graph, Arguments arguments) {
    const ScratchFolder folder;
    std::ignore = folder.write("my gr\xC3\xA1ph (2).txt", graph);
    const char* const config =
        "topology = anynet; routing_function = min; network_file = my gr\xC3\xA1ph (2).txt; routing_delay = "
        "0;";
    arguments.insert(arguments.begin(), {"booksim", folder.write("test.cfg", config)});
    return weft_command(arguments);
}

}  // namespace

TEST_CASE("weft booksim prints BookSim's report") {
    // One node sends to itself: 6 cycles for a flit, and 3 more for the rest of its packet.
    const Outcome lone =
        booksim({"k=1", "packet_size=4", "injection_rate=0.01", "print_csv_results=1", "sim_count=2"});
    CHECK_THAT(lone.out, mentions("====== Overall Traffic Statistics ======\n====== Traffic class 0 "
                                  "======\nPacket latency average = "));
    CHECK_THAT(lone.out, mentions("Flit latency average = 6 (2 samples)\n\tminimum = 6 (2 samples)\n"));
    CHECK(figure(lone, "Packet latency", 1) == 9);
    CHECK(figure(lone, "Network latency") == 9);
    CHECK(figure(lone, "Fragmentation") == 0);
    CHECK(figure(lone, "Hops") == 1);
    const auto fields = split(split(lone.out.substr(lone.out.find("results:")), "\n").front(), ",");
    REQUIRE(fields.size() == 31);
    CHECK(fields[1] == "uniform");
    CHECK(fields[3] == "0.01");
    CHECK(std::stod(fields[5]) == figure(lone, "Packet latency"));
}

TEST_CASE("BookSim's rates spread over the nodes, and an overload is unstable or saturates") {
    const Arguments overload{"traffic=hotspot(4)", "packet_size=2", "injection_rate=1"};
    CHECK_THAT(booksim(overload).out, mentions("Simulation unstable, ending ...\n"));
    const Outcome full = booksim(overload, std::string{small_mesh} + "sim_type = throughput;");
    CHECK(figure(full, "Accepted flit rate", 1) == 0);
    CHECK(figure(full, "Accepted flit rate", 2) == Approx(1).margin(0.01));
    CHECK(figure(full, "Accepted flit rate") == Approx(1.0 / 9).margin(0.002));
}

TEST_CASE("BookSim's classes are measured apart, and the higher priority is quicker") {
    const Arguments two{"classes=2",          "packet_size=4",       "injection_rate=0.07",
                        "sample_period=2000", "vc_allocator=select", "sw_allocator=select",
                        "priority=class"};
    const auto last_class = [&](const std::string& priorities) {
        const Outcome outcome =
            booksim(two, std::string{small_mesh} + "class_priority = " + priorities + ";");
        CHECK(figure(outcome, "Injected packet rate") == Approx(0.07).epsilon(0.05));
        return figure(outcome, "Network latency");
    };
    CHECK(last_class("{0,1}") < 0.85 * last_class("{1,0}"));
}

TEST_CASE("each BookSim request gets a reply, and a batch waits for its window") {
    const Outcome reads =
        booksim({"use_read_write=1", "write_fraction=0", "read_reply_size=5", "injection_rate=0.02"});
    CHECK(figure(reads, "Accepted packet size") == Approx(3).epsilon(0.02));
    // A packet takes 6 cycles, and the next leaves in the cycle after.
    const Outcome batch =
        booksim({"k=1", "sim_type=batch", "batch_size=10", "batch_count=2", "max_outstanding_requests=1"});
    CHECK(figure(batch, "min batch duration") == 70);
    CHECK(figure(batch, "max batch duration") == 70);
}

TEST_CASE("each BookSim subnet has links of its own, and a node still sends one flit a cycle") {
    const std::string flood =
        std::string{small_mesh} + "sim_type = throughput; injection_rate = 1; packet_size = 2;";
    CHECK(figure(booksim({"subnets=2", "traffic=hotspot(4)"}, flood), "Accepted flit rate", 2) ==
          Approx(2).margin(0.02));
    CHECK(figure(booksim({"subnets=2", "k=1"}, flood), "Injected flit rate") == Approx(1).margin(0.01));
}

TEST_CASE("a packet that holds the switch arrives in fewer pieces") {
    const Arguments load{"packet_size=8", "injection_rate=0.05"};
    const Outcome held = booksim(load, std::string{small_mesh} + "hold_switch_for_packet = 1;");
    CHECK(figure(held, "Fragmentation") < 0.5 * figure(booksim(load), "Fragmentation"));
}

TEST_CASE("a batch with no random choice takes the cycles that it takes in BookSim") {
    // The mean packet latencies that BookSim 2 prints.
    const auto [overrides, latency] = GENERATE(table<std::string, double>({
        {"seed=1", 179.196},
        {"vc_allocator=islip sw_allocator=islip(3)", 178.833},
        {"sw_allocator=select speculative=1", 176.213},
        {"sw_allocator=wavefront", 187.101},
        {"sw_allocator=rr_wavefront", 184.988},
        {"vc_allocator=loa sw_allocator=loa", 205.082},
        {"vc_allocator=separable_output_first(tree(2,matrix))", 179.481},
        {"speculative=1 spec_check_cred=0", 175.546},
        {"speculative=1 spec_check_cred=0 spec_check_elig=0", 176.046},
        {"speculative=1 spec_sw_allocator=islip", 175.721},
        {"speculative=1 spec_sw_allocator=islip spec_mask_by_reqs=1", 177.75},
        {"speculative=1 vc_allocator=piggyback", 166.5},
        {"vc_prioritize_empty=1", 178.808},
        {"vc_shuffle_requests=1", 177.829},
        {"hold_switch_for_packet=1", 185.671},
        {"hold_switch_for_packet=1 input_speedup=2", 172.0},
        {"internal_speedup=2.0 output_buffer_size=2", 170.767},
        {"internal_speedup=1.5 routing_delay=2", 182.746},
        {"internal_speedup=2.0 st_final_delay=2", 183.133},
        {"priority=age sw_allocator=islip vc_allocator=islip", 171.75},
        {"priority=local_age", 183.45},
        {"priority=hop_count", 260.096},
        {"priority=hop_count vc_priority_donation=1", 256.583},
        {"priority=sequence", 173.429},
    }));
    CAPTURE(overrides);
    const char* const batch =
        "topology = mesh; k = 4; routing_function = dor; routing_delay = 0; num_vcs = 4; vc_buf_size = 4;"
        "vc_allocator = separable_input_first; sw_allocator = separable_input_first;"
        "traffic = bitcomp; packet_size = 3; sim_type = batch; batch_size = 60;";
    CHECK(figure(booksim(split(overrides, " "), batch), "Packet latency") == latency);
}

TEST_CASE("BookSim's further routings deliver what is offered, by shortest paths") {
    // Over all pairs, a 4x4 mesh has 2.5 links between them, and a flattened butterfly 1.5.
    const auto [overrides, routers] = GENERATE(table<std::string, double>({
        {"routing_function=adaptive_xy_yx", 3.5},
        {"routing_function=planar_adapt", 3.5},
        {"routing_function=dim_order_ni", 3.5},
        {"routing_function=dim_order_pni", 3.5},
        {"routing_function=romm_ni", 3.5},
        {"topology=flatfly routing_function=xyyx", 2.5},
        {"topology=flatfly routing_function=adaptive_xyyx", 2.5},
        {"routing_function=xy_yx use_read_write=1 read_reply_end_vc=9 write_request_end_vc=3", 3.5},
    }));
    CAPTURE(overrides);
    const Outcome outcome = booksim(split("k=4 " + overrides, " "));
    CHECK(figure(outcome, "Hops") == Approx(routers).epsilon(0.02));
    CHECK(figure(outcome, "Accepted flit rate") ==
          Approx(figure(outcome, "Injected flit rate")).epsilon(0.01));
}

TEST_CASE("a node's classes share its batch, and the higher sends first") {
    const Outcome outcome = booksim({"k=1", "classes=2", "priority=class", "class_priority={1,0}",
                                     "packet_size=3", "sim_type=batch", "batch_size=20"});
    // The lower class has made one packet at the start. It leaves after the other 19, and takes 8 cycles.
    CHECK(figure(outcome, "Packet latency") == 19 * 3 + 8);
}

TEST_CASE("without include_queuing, the wait behind other packets does not count") {
    const std::string lone = std::string{small_mesh} + "k = 1; packet_size = 4; injection_rate = 0.2;";
    CHECK(figure(booksim({}, lone), "Packet latency") > 12);
    CHECK(figure(booksim({"include_queuing=0"}, lone), "Packet latency", 2) == 9);
}

TEST_CASE("a class that is starved ends the drain, even with no limit on latency") {
    const Outcome outcome = booksim({"k=1", "classes=2", "priority=class", "class_priority={1,0}",
                                     "injection_rate=1", "latency_thres=-1"});
    CHECK_THAT(outcome.out, mentions("Simulation unstable"));
}

TEST_CASE("the platform file of a BookSim configuration gives the same result") {
    const Arguments overrides = GENERATE(
        Arguments{"classes=2", "packet_size={{1,3},2}", "traffic={tornado,hotspot(2)}",
                  "injection_rate=0.02"},
        Arguments{"use_read_write=1", "sim_type=batch", "batch_size=50", "vc_busy_when_full=1", "subnets=2",
                  "read_reply_subnet=1"},
        Arguments{"use_read_write={1,0}", "classes=2", "priority=local_age", "include_queuing=0",
                  "speculative=1", "spec_sw_allocator=loa", "buffer_policy=dynamic", "injection_rate=0.02"},
        Arguments{"topology=flatfly", "routing_function=valiant", "sim_count=2", "injection_rate=1"});
    const auto with = [&](const char* option) {
        Arguments arguments = overrides;
        arguments.emplace_back(option);
        return booksim(arguments).out;
    };
    const ScratchFolder folder;
    nlohmann::json direct = nlohmann::json::parse(with("--json"));
    nlohmann::json emitted = weft_json({"run", folder.write("same.yaml", with("--emit-yaml"))});
    direct.erase("host");
    emitted.erase("host");
    CHECK(direct == emitted);
    CHECK(direct.at("links").at(0).at("flits") > 0);
}

TEST_CASE("unknown BookSim keys are passed over only on request") {
    CHECK(booksim({"colour=red"}).status == 2);
    const Outcome outcome = booksim({"colour=red", "stats_out=x.m", "flit_size=40", "--ignore-unknown"});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, mentions("ignored colour\n"));
    CHECK_THAT(outcome.err, mentions("nothing is written for stats_out\n"));
}

TEST_CASE("an anynet is found beside its configuration, and routed by latency") {
    CHECK(figure(anynet("router 0 node 0 3 node 1 3", {}), "Packet latency", 1) == 10);
    // The direct link is slower than the way round.
    const char* const triangle = "router 0 node 0 router 1 9 router 2\nrouter 1 node 1 router 0 9 router 2\n";
    CHECK(figure(anynet(triangle, {"traffic=bitcomp"}), "Hops") == 3);

    const Outcome ring = anynet(
        "router 0 node 0 router 1\nrouter 1 node 1 router 2\nrouter 2 node 2 router 3\n"
        "router 3 node 3 router 4\nrouter 4 node 4 router 0\n",
        {"num_vcs=1"});
    CHECK(ring.status == 2);
    CHECK_THAT(ring.err, mentions("wait for each other"));
    CHECK_THAT(ring.err, mentions("up-down"));
}

}  // namespace weft::test

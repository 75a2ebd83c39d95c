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
    std::ignore = folder.write("graph", graph);
    const char* const config =
        "topology = anynet; routing_function = min; network_file = graph; routing_delay = 0;";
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

TEST_CASE("the platform file of a BookSim configuration gives the same result") {
    const Arguments overrides = GENERATE(
        Arguments{"classes=2", "packet_size={{1,3},2}", "traffic={tornado,hotspot(2)}",
                  "injection_rate=0.02"},
        Arguments{"use_read_write=1", "sim_type=batch", "batch_size=50", "vc_busy_when_full=1", "subnets=2",
                  "read_reply_subnet=1"},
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

#include <weft/core/text.hpp>
#include <weft/energy/technology.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

/// A 4x4 mesh with hubs that are switched off, as in the files that Noxim's users start from.
class Noxim {
public:
    explicit Noxim(const std::string& more = {})
        : config_{folder_.write("noc.yaml",
                                "mesh_dim_x: 4\nmesh_dim_y: 4\nbuffer_depth: 4\nuse_winoc: false\n"
                                "Hubs:\n  defaults: {attached_nodes: []}\n"
                                "  0: {attached_nodes: [0, 1, 2, 3, 4, 5, 6, 7]}\n"
                                "  1: {attachedNodes: [8, 9, 10, 11, 12, 13, 14, 15]}\n" +
                                    more)} {}

    [[nodiscard]] std::string file(const std::string& name, const std::string& text) const {
        return folder_.write(name, text);
    }

    [[nodiscard]] Arguments with(const std::string& flags) const {
        Arguments arguments{"noxim", "-config", config_};
        for (const std::string& word : split(flags, " ")) arguments.push_back(word);
        return arguments;
    }

    [[nodiscard]] nlohmann::json run(const std::string& flags) const { return weft_json(with(flags)); }
    [[nodiscard]] nlohmann::json figures(const std::string& flags) const { return run(flags)["noxim"]; }

    [[nodiscard]] std::string error(const std::string& flags) const {
        const Outcome outcome = weft_command(with(flags));
        CHECK(outcome.status == 2);
        return outcome.err;
    }

    [[nodiscard]] std::string packets(const std::string& lines) const {
        return "-warmup 0 -traffic hardcoded " + file("packets.txt", lines);
    }

    [[nodiscard]] std::string flows(const std::string& lines) const {
        return "-traffic table " + file("flows.txt", lines);
    }

private:
    ScratchFolder folder_;
    std::string config_;
};

double number(const nlohmann::json& value) {
    return value.get<double>();
}

TEST_CASE("over handshake links a head takes two cycles a router, and each further flit two more") {
    const Noxim noxim;
    for (const auto& [destination, hops] : {std::pair{0, 0}, {1, 1}, {5, 2}, {15, 6}}) {
        const auto result = noxim.run(noxim.packets("% one\n-1\n0 " + std::to_string(destination)));
        CHECK(result["noxim"]["mean_delay_cycles"] == 2 * hops + 2);
        CHECK(result["latency"]["mean"] == 2 * hops + 4 + 2 * 7);
    }
    for (const std::string kind : {"BUTTERFLY", "BASELINE", "OMEGA"}) {
        const auto figures =
            noxim.figures(noxim.packets("0 5") + " -routing DELTA -dtiles 8 -topology " + kind);
        CHECK(figures["mean_delay_cycles"] == 2 * (3 + 2));
    }
}

TEST_CASE("a handshake link carries one flit in two cycles, whatever the virtual channels") {
    const Noxim noxim;
    for (const std::string vcs : {"1", "4"}) {
        const auto result = noxim.run(noxim.flows("0 3 1") + " -vc " + vcs);
        CHECK(result["noxim"]["received_flits"] == 4500);
        CHECK(result["status"] == "saturated");
    }
    CHECK(noxim.figures(noxim.flows("0 3 1") + " -buffer 1")["received_flits"] == 3000);
}

TEST_CASE("handshake routers deliver everything, the same on a gated and a free-running clock") {
    const Noxim noxim;
    for (const std::string flags :
         {"-routing XY -vc 3", "-routing WEST_FIRST -vc 2 -sel BUFFER_LEVEL", "-routing NORTH_LAST -buffer 1",
          "-routing NEGATIVE_FIRST -traffic transpose1", "-routing ODD_EVEN -sel NOP -size 2 9",
          "-routing DYAD 0.3 -sel BUFFER_LEVEL", "-topology OMEGA -routing DELTA -vc 2"}) {
        INFO(flags);
        const std::string load = flags + " -pir 0.03 poisson -sim 1500 -warmup 100";
        auto gated = noxim.run(load);
        auto free = noxim.run(load + " --set network.clocking=free-running");
        CHECK(gated["packets"]["created"] == gated["packets"]["delivered"]);
        gated.erase("host");
        free.erase("host");
        CHECK(gated == free);
    }
}

TEST_CASE("dyad adapts only past its threshold") {
    const Noxim noxim;
    const auto links_used = [&](const std::string& threshold) {
        const auto links =
            noxim.run(noxim.flows("0 5 1\n4 5 1") + " -sel BUFFER_LEVEL -routing DYAD " + threshold)["links"];
        return std::count_if(links.begin(), links.end(), [](const auto& link) { return link["flits"] != 0; });
    };
    CHECK(links_used("1") == 2);
    CHECK(links_used("0.2") == 4);
}

TEST_CASE("Noxim's patterns travel their mean distances") {
    const Noxim noxim;
    const auto hops = [&](const std::string& flags) {
        return number(noxim.run("-size 2 2 -sim 200000 -traffic " + flags)["hops"]);
    };
    CHECK(hops("random") == Approx(8.0 / 3).epsilon(0.03));
    CHECK(hops("random -hs 0 1") == Approx((48 + 3.2) / 16).epsilon(0.03));
    // The two nodes below it send the hot spot a half, a second chance of an eighth, and a third of the rest.
    const auto links = noxim.run("-dimx 2 -dimy 2 -size 2 2 -sim 400000 -hs 0 0.5")["links"];
    double into_hot_spot = 0;
    for (const auto& link : links)
        into_hot_spot += link["from"] == 2 && link["to"] == 0 ? number(link["utilization"]) : 0;
    CHECK(into_hot_spot == Approx(2 * 0.02 * 0.75).epsilon(0.04));
    CHECK(hops("transpose1") == Approx(2.5).epsilon(0.03));
    CHECK(hops("transpose2") == Approx(2.5).epsilon(0.03));
    CHECK(hops("butterfly") == Approx(1.5).epsilon(0.03));
    CHECK(hops("local 1") == Approx(2).epsilon(0.03));
    CHECK(hops("local 0") == Approx(3.25).epsilon(0.03));
    CHECK(hops("ulocal") == Approx(1.04).epsilon(0.05));
}

TEST_CASE("rates, bursts, time windows and volumes set how many packets there are") {
    const Noxim noxim;
    const auto created = [&](const std::string& flags) {
        return number(noxim.run(flags + " -size 2 2")["packets"]["created"]);
    };
    CHECK(created("-pir 0.02 poisson") == Approx(160'000 * 0.02).epsilon(0.06));
    CHECK(created("-pir 0.02 custom 0.5") == Approx(160'000 * 0.02 / 0.52).epsilon(0.08));
    CHECK(created(noxim.flows("src dst\n0 1 1 1 10 14 100")) == 100 * 3);
    CHECK(created(noxim.flows("0 1 1 1 0 1003")) == 3);
    CHECK(created(noxim.flows("8 10\n2 10 -1") + " -pir 0.05 poisson") == Approx(1000).epsilon(0.1));
    CHECK(noxim.figures(noxim.flows("0 1 1") + " -warmup 0 -volume 100")["received_flits"] == 101);
    CHECK_THAT(weft_command(noxim.with("-volume 100")).err, mentions("within the warm-up"));
}

TEST_CASE("Noxim's report lines come in order, and twice the same") {
    const Noxim noxim;
    const std::string out = weft_command(noxim.with("-dimx 3 -dimy 3")).out;
    CHECK(out == weft_command(noxim.with("-dimx 3 -dimy 3")).out);
    CHECK(out != weft_command(noxim.with("-dimx 3 -dimy 3 -seed 2")).out);
    CHECK_THAT(weft_command(noxim.with(noxim.packets("0 1") + " -sim 100")).out,
               mentions("\n% Total received packets: 1\n% Total received flits: 8\n"
                        "% Received/Ideal flits Ratio: 0.0625\n% Average wireless utilization: 0\n"
                        "% Global average delay (cycles): 4\n% Max delay (cycles): 4\n"
                        "% Network throughput (flits/cycle): 0.08\n"
                        "% Average IP throughput (flits/cycle/IP): 0.005\n% Total energy (J): ") &&
                   mentions("\n% \tDynamic energy (J): ") && mentions("\n% \tStatic energy (J): "));
}

TEST_CASE("the detailed tables and the buffers' statistics are those of a known stream") {
    const Noxim noxim{"detailed: true\nshow_buffer_stats: true\n"};
    const std::string two = noxim.packets("0 3\n4 0") + " -sim 100";
    CHECK_THAT(
        weft_command(noxim.with(two)).out,
        mentions("detailed = [\n") &&
            mentions("\n     0    3         8         8           0.08           -1           1           8\n"
                     "% Aggregated average delay (cycles): 8\n") &&
            mentions("max_delay = [\n        4    -1    -1     8\n") &&
            mentions("\n0\t\t\t0\t0\t0.08\t1\t\t\t0.08\t1\n1\t\t\t0\t0\t0\t0\t0.08\t1\t0\t0\n"));

    auto watched = noxim.figures("-pir 0.05 poisson -vc 2 -sim 2000");
    unsigned packets = 0;
    for (const auto& pair : watched["pairs"]) packets += pair["packets"].get<unsigned>();
    CHECK(watched["received_packets"] == packets);
    CHECK(watched["buffers"].size() == (48 + 16) * 2);
    unsigned fullest = 0;
    for (const auto& buffer : watched["buffers"])
        fullest = std::max(fullest, buffer["max_flits"].get<unsigned>());
    CHECK(fullest == 4);
    watched.erase("pairs");
    watched.erase("buffers");
    CHECK(watched == Noxim{}.figures("-pir 0.05 poisson -vc 2 -sim 2000"));
}

TEST_CASE("the monitor and the verbose mode write to standard error") {
    const Noxim noxim;
    const std::string one = noxim.packets("0 1") + " -dimx 2 -dimy 2 -sim 9";
    const Outcome outcome = weft_command(noxim.with(one + " -asciimonitor -verbose 1"));
    CHECK(outcome.out == weft_command(noxim.with(one)).out);
    CHECK_THAT(outcome.err, mentions("topology: mesh:2x2") &&
                                mentions("Cycle 4\n|  4  |  4  \n|4   4|3   4\n|__4__|__4__\n"));
}

TEST_CASE("an emitted platform file finds its tables from any folder") {
    const Noxim noxim{"traffic_distribution: TRAFFIC_TABLE_BASED\ntraffic_table_filename: my flows.txt\n"};
    REQUIRE_FALSE(noxim.file("my flows.txt", "0 1 0.01").empty());
    const std::string flags = "-routing TABLE_BASED " + noxim.file("Routes:1.txt", "0 0->0 1 0->1,");
    const ScratchFolder elsewhere;
    const std::string emitted =
        elsewhere.write("emitted.yaml", weft_command(noxim.with(flags + " --emit-yaml")).out);
    CHECK(weft_json({"run", emitted})["noxim"] == noxim.figures(flags));
}

TEST_CASE("a Noxim run lists a chosen packet's hops, and gives each figure its unit") {
    const Noxim noxim;
    const std::string log = noxim.file("hops.csv", "");
    const auto result = noxim.run(noxim.packets("0 2") + " -size 2 2 --follow 0 --hop-log " + log);
    // A header, and two flits on the links in, between three routers, and out.
    CHECK(std::ranges::count(read_file(log), '\n') == 1 + 2 * 4);
    for (const char* figure : {"latency", "hops"})
        CHECK_THAT(result["units"][figure].get<std::string>(), mentions("per packet"));
    for (const char* figure : {"offered", "accepted", "utilization"})
        CHECK_THAT(result["units"][figure].get<std::string>(), mentions("flits per"));
    for (const auto& figure : result["noxim"].items()) {
        const std::vector<std::string> units{"packets", "flits", "cycles", "joules"};
        CHECK(std::ranges::count(units, split(figure.key(), "_").back()) == 1);
    }
}

TEST_CASE("a platform file can say what a Noxim configuration says") {
    const Noxim noxim;
    const std::string platform =
        noxim.file("platform.yaml",
                   "network: {topology: 'mesh:4x4', flow_control: handshake, vcs: 1, "
                   "routing: xy, buffer: 4, flit: 4 B}\nnoxim: {traffic: random}");
    CHECK(weft_command({"run", platform}).out == weft_command(noxim.with("-sim 10000")).out);

    const std::string flags = "-dimx 3 -routing WEST_FIRST -pir 0.02 poisson -size 2 6 -sim 3000 -seed 7";
    const std::string emitted =
        noxim.file("emitted.yaml", weft_command(noxim.with(flags + " --emit-yaml")).out);
    CHECK(weft_command({"run", emitted}).out == weft_command(noxim.with(flags)).out);
}

TEST_CASE("energy is events times a table, which covers any size and can be replaced") {
    const CostTable table{{{4, 32, 1}, {4, 64, 3}, {8, 32, 2}}};
    CHECK(table.at(4, 48) == Approx(2));
    CHECK(table.at(2, 16) == Approx(0.25));
    CHECK(table.at(16, 32) == Approx(4));

    const Noxim noxim;
    const double per_router = 7.62e-13 + 5.34e-13 + 2.21e-13 + 32 * 4.88e-14;
    const std::string one = noxim.packets("0 3");
    CHECK(1e12 * number(noxim.figures(one)["dynamic_joules"]) ==
          Approx(1e12 * (8 * 4 * per_router + 3 * 1.1e-13)));
    CHECK(number(noxim.figures(one + " -buffer 6 -flit 48")["dynamic_joules"]) > 1.4 * 8 * 4 * per_router);

    const std::string power =
        noxim.file("power.yaml",
                   "Energy:\n  Buffer: [[4, 32, 1, 1, 0, 2]]\n  LinkBitLine: [[1, 0, 0]]\n"
                   "  Router:\n    crossbar: [[5, 32, 2, 4]]\n"
                   "    routing: {default: [0, 0], XY: [3, 100]}\n"
                   "    selection: {default: [0, 0]}\n");
    CHECK_THAT(noxim.error("-power " + power + " --vcd " + power), mentions("as an input too"));
    const auto own = noxim.figures(one + " -power " + power);
    CHECK(number(own["dynamic_joules"]) == Approx(8 * 4 * 7 + 3 * 100));
    CHECK(number(own["static_joules"]) == Approx(16 * (5 + 2 + 3) * 1e-5));
}

TEST_CASE("a routing table needs only the routes that the traffic takes, and those before the run") {
    const Noxim noxim;
    const std::string start = "0 0->0 6 0->1,\n1 0->1 6 1->2,\n";
    const auto routed = [&](const std::string& lines) {
        return noxim.packets("0 6") + " -routing TABLE_BASED " + noxim.file("routes.txt", lines);
    };
    CHECK_THAT(noxim.error(routed(start)), mentions("router 2 has no entry for destination 6"));
    CHECK(noxim.figures(routed(start + " 2 1->2 6       2->6,"))["mean_delay_cycles"] == 8);
}

TEST_CASE("a table named in the configuration is found beside it, however either file is saved") {
    const Noxim plain;
    const Noxim named{"Traffic_Distribution: traffic_table_based\r\n\r\ntraffic_table_filename: saved.txt"};
    REQUIRE_FALSE(named
                      .file("saved.txt",
                            "\xEF\xBB\xBF"
                            "8\t10\r\n\r\n 2 10 ")
                      .empty());
    CHECK(named.figures("-pir 0.01 poisson") ==
          plain.figures(plain.flows("8 10\r2 10\r") + " -pir 0.01 poisson"));
}

TEST_CASE("what Weft cannot do for a Noxim user is refused by name") {
    const Noxim noxim;
    CHECK_THAT(noxim.error("-winoc"), mentions("-winoc: wireless"));
    CHECK_THAT(noxim.error("-dimx 6 -dimy 6 -traffic shuffle"),
               mentions("power of 2") && mentions("36 nodes"));
    CHECK_THAT(noxim.error("-bufer 2"), mentions("the nearest is -buffer"));
    CHECK_THAT(noxim.error("-size 4"), mentions("-size MIN MAX"));
    CHECK_THAT(noxim.error("-size 4 2"), mentions("swap"));
    CHECK_THAT(noxim.error("-sim 500"), mentions("warm-up of 1000"));
    CHECK_THAT(noxim.error("-topology OMEGA"), mentions("need DELTA"));
    CHECK_THAT(noxim.error("-dimx 3 -traffic local 0.5"), mentions("attached_nodes"));
    CHECK_THAT(noxim.error(noxim.flows("0 1\n0 16")), mentions("flows.txt:2: destination"));
    CHECK_THAT(noxim.error(noxim.flows("0 1 0.1 0.1 5 4")), mentions("T_ON < T_OFF"));
    CHECK_THAT(noxim.error("--set network.router.speculative=true"), mentions("no effect with handshake"));
    const Noxim misspelt{"flit_sise: 64\n"};
    CHECK_THAT(misspelt.error("-vc 1"),
               mentions("noc.yaml:9: flit_sise") && mentions("flit_size") && mentions("--ignore-unknown"));
    CHECK(misspelt.run("--ignore-unknown")["status"] == "ok");
}

}  // namespace
}  // namespace weft::test

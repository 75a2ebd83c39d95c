#include "tests/support/readers.hpp"

#include <fmt/format.h>

#include <weft/config/units.hpp>
#include <weft/core/lines.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/booksim/translate.hpp"
#include "platforms/noxim/translate.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "testbenches/devices/atp_file.hpp"
#include "testbenches/devices/transaction_csv.hpp"
#include "testbenches/noxim/traffic_files.hpp"
#include "tests/support/netrace_writer.hpp"

namespace weft::test {
namespace {

template <class Items, class Describe>
std::string listing(const Items& items, Describe describe) {
    std::string text;
    for (const auto& item : items) text += describe(item) + "\n";
    return text;
}

std::string topology(const std::string& path) {
    return listing(make_topology({.topology = "file:" + path}).channels, [](const Channel& channel) {
        return fmt::format("{}>{} {}", channel.from.router, channel.to.router, channel.latency);
    });
}

auto routes(const std::string& kind) {
    return [kind](const std::string& path) {
        NetworkSpec spec{.topology = "mesh:3"};
        spec.routing = kind + ":" + path;
        const Topology row = make_topology(spec);
        return make_routing(row, spec)->is_oblivious() ? "oblivious" : "adaptive";
    };
}

std::string flows(const std::string& path) {
    return listing(noxim::read_traffic_table({.file = path}, 16), [](const noxim::Flow& flow) {
        return fmt::format("{}>{} {} {}", flow.source, *flow.destination, flow.rate, flow.is_live(20));
    });
}

std::string packets(const std::string& path) {
    return listing(noxim::read_hardcoded_traffic({.file = path}, 16), [](const noxim::ListedPacket& packet) {
        return fmt::format("{} {}>{}", packet.cycle, packet.source, packet.destination);
    });
}

std::string graph(const std::string& path) {
    const Application application = read_application({.file = path});
    return listing(application.edges, [&](const Application::Edge& edge) {
        const Application::Task& task = application.tasks.at(edge.from);
        return fmt::format("{} {}>{} {}", task.seconds, task.name, application.tasks.at(edge.to).name,
                           edge.amount);
    });
}

std::string transactions(const std::string& path) {
    return listing(read_transactions(path, ""),
                   [](const TracedTransaction& row) { return transaction_line(row, ""); });
}

std::string netrace(const std::string& path) {
    NetraceReader reader{path};
    std::string text;
    for (TracePacket packet; reader.next(packet);) text += fmt::format("{} {}\n", packet.cycle, packet.id);
    return text;
}

std::string profiles(const std::string& path) {
    return listing(read_atp_file(path, "", 1e-9), [](const Profile& profile) {
        if (profile.is_pause) return fmt::to_string(profile.duration);
        Random random{1, Random::Purpose::traffic, 0};
        const unsigned size = profile.next_size(random);
        return fmt::format("{} {} {}", profile.bytes_per_second, size, profile.next_address(random, size));
    });
}

std::string platform(const std::string& path) {
    RunSpec spec;
    read_platform_file(path, spec);
    return platform_yaml(spec);
}

/// A quantity of each dimension, and then a whole number, a line each.
std::string quantities(const std::string& path) {
    std::string text;
    unsigned count = 0;
    for_each_line(read_table_file(path), path, [&](std::string_view line) {
        const auto dimension = static_cast<Dimension>(count);
        text += count++ < 4 ? format_quantity(parse_quantity(line, dimension), dimension)
                            : fmt::to_string(parse_integer(trimmed(line), 0, ~std::uint64_t{0}));
    });
    return text;
}

constexpr const char* tgff_sample = R"(@HYPERPERIOD 4
@COMMUN_QUANT 0 {
0 2E3
}
@TASK_GRAPH 0 {
  TASK in TYPE 1
  TASK out TYPE 0
  ARC a0 FROM in TO out TYPE 0
}
@PROC 0 {
# type valid task_time
  0 1 2e-6
  1 1 3e-6
}
)";

constexpr const char* atp_sample = R"(frequency: 1000000 timeUnit: NS  # global
profile { name: "pause" delay { time: "10us" } }
profile { name: "a" type: READ wait_for: "pause ACTIVATION"
  fifo { Full: 512 Start: FULL TxnLimit: 8 rate: "8 Gb/s" FrameSize: "64kB" }
  pattern { random_size { type: POISSON poisson_desc { mean: 64 } } alignment: 0
            random_address { type: NORMAL normal_desc { mean: 0x1000 std_dev: 64 } } } }
profile { type: WRITE fifo { Full: 0 rate: 4 total_txn: 9 }
  pattern { size: 16 address { base: 0x40 increment: 64 range: 512 } stride { n: 4 increment: 16 } } }
)";

}  // namespace

std::vector<FileReader> file_readers() {
    return {
        {"booksim", "mesh.cfg",
         "topology = mesh; k = 4; n = 2;  // small\nrouting_function = dor;\nclasses = 2;\n"
         "traffic = {uniform,hotspot({{0,5},{3,1}})};\ninjection_rate = {0.01,0.02};\npacket_size = "
         "{{1,9},4};\n"
         "injection_process = bernoulli;\nsw_allocator = islip(2);\n",
         [](const std::string& path) { return platform_yaml(translate_booksim({path}).spec); }},
        {"noxim", "noc.yaml",
         "# small\nmesh_dim_x: 3\nrouting_algorithm: DYAD\ntraffic_distribution: TRAFFIC_LOCAL\n"
         "Hubs:\n  0:\n    attached_nodes: [0, 1]\n",
         [](const std::string& path) {
             return platform_yaml(noxim::translate(noxim::Flags{{"-config", path}}, false));
         }},
        {"platform", "soc.yaml",
         "format: 1\nnetwork:\n  topology: mesh:2x2\n  clock: 2 GHz\n  router: &r {speculative: true}\n"
         "traffic: {packet: '1:3,9:1'}\ndevices:\n  ram: {type: memory, node: [0, 3], size: 1 MiB}\n",
         platform},
        {"anynet", "net",
         "router 0 node 0 3 router 1 5  # first\nrouter 1 node 1\nrouter 2 router 1 7 node 2\n", topology},
        {"topology", "net.yaml",
         "routers:\n  0: {at: [0, 0]}\n  1: {at: [1, 0], clock: 2 GHz}\nnodes:\n  0: {router: 0}\n  1: "
         "{router: 1}\n"
         "links:\n  - {between: [0, 1], latency: 3, width: 8 B}\n",
         topology},
        {"routes", "routes.txt", "% a row\n0 0->0 1 0->1,\n0 2 1/0-1 1/2\n1 0 0\n1 2 2\n2 0 1\n2 1 1\n",
         routes("table")},
        {"source-routes", "routes.txt", "0 1 1\n1 0 0\n0 2: 1/0 2\n2 0 1 0\n1 2 2\n2 1 1\n",
         routes("source")},
        {"flows", "flows.txt", "% src dst\n0 5 0.01 0.5 10 30 100\n10 15 -1\n", flows},
        {"packets", "packets.txt", "0 1\n-1\n3 12\n", packets},
        {"graph", "graph.csv", "Title\nsource;destination;bytes;time (us)\n\"a b\";c;2 KiB;1,5\nc;d;64;\n",
         graph},
        {"app", "graph.app", "# tasks\n3\n[graph]\n0 1 70\n2 0 5.5\n", graph},
        {"tgff", "graph.tgff", tgff_sample, graph},
        {"transactions", "trace.csv",
         "time_ns,command,address,bytes,data\n# first\n1.5,write,0x40,4,7\n90,r,128,64,\n", transactions},
        {"netrace", "trace.tra", netrace_bytes(4, {{0, 0, 0, 1, 8, {1}}, {5, 1, 1, 3, 72, {}}}), netrace,
         false},
        {"atp", "gpu.atp", atp_sample, profiles},
        {"units", "units.txt", "1.5 GHz\n16 KiB\n10 µs\n8 Gbit/s\n0x1f\n1e6\n", quantities},
    };
}

}  // namespace weft::test

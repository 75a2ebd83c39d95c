// Testers on every node of a network read and write four interleaved memories, and check what they read.
// Usage: weft-memory-test [NETWORK], where NETWORK is a `network` section such as "{timing: fast}".

#include <fmt/format.h>

#include <deque>

#include <weft/weft.hpp>

#include "testbenches/tlm/memory.hpp"
#include "testbenches/tlm/memory_tester.hpp"

namespace {

using namespace weft;
using sc_core::sc_module_name;

constexpr std::uint64_t memory_base = 0x8000'0000;
constexpr std::uint64_t bank_bytes = 1U << 30U;
constexpr unsigned banks = 4;
constexpr unsigned stripe_bytes = 256;
constexpr unsigned window_bytes = 4096;
constexpr unsigned transactions_each = 500;

struct Core : sc_core::sc_module {
    MemoryTester tester;
    InitiatorInterface<32> interface;

    Core(const sc_module_name& name, Network& noc, NodeId node)
        : sc_module{name},
          tester{"tester",
                 {.base = memory_base + std::uint64_t{node} * window_bytes,
                  .size = window_bytes,
                  .transactions = transactions_each,
                  .quantum = {1, sc_core::SC_US},
                  .seed = node}},
          interface {
        "interface", noc, node
    } {
        tester.socket.bind(interface.socket);
    }
};

struct Bank : sc_core::sc_module {
    Memory memory{"memory", bank_bytes, {10, sc_core::SC_NS}};
    TargetInterface<32> interface;

    Bank(const sc_module_name& name, Network& noc, unsigned way) : sc_module{name}, interface {
        "interface", noc, way*(noc.topology().nodes() - 1) / (banks - 1),
            AddressRange{memory_base, banks* bank_bytes}.interleaved(way, banks, stripe_bytes)
    } {
        interface.socket.bind(memory.socket);
    }
};

void print_flows_of(Network& noc, const std::string& source) {
    fmt::print("{:42}{:>9}{:>14}{:>6}{:>8}\n", "flow", "pieces", "mean cycles", "p99", "MB/s");
    for (const FlowStatistics& flow : flow_statistics(noc)) {
        if (flow.source != source) continue;
        fmt::print("{:42}{:9}{:14.1f}{:6}{:8.0f}\n", flow.source + " to " + flow.destination,
                   flow.latency.count(), flow.latency.mean(), flow.latency.percentile(99),
                   flow.bytes_per_second / 1e6);
    }
}

int run(const std::string& network) {
    Network noc{"noc", parse_network(network)};
    std::deque<Core> cores;
    for (NodeId node = 0; node < noc.topology().nodes(); ++node) {
        cores.emplace_back(fmt::format("core_{}", node).c_str(), noc, node);
    }
    std::deque<Bank> memories;
    for (unsigned way = 0; way < banks; ++way)
        memories.emplace_back(fmt::format("bank_{}", way).c_str(), noc, way);

    sc_core::sc_start();

    print_flows_of(noc, cores.front().interface.name());
    std::size_t passed = 0;
    for (const Core& core : cores) passed += core.tester.passed();
    const std::size_t all = cores.size() * transactions_each;
    fmt::print("{} of {} transactions were right, in {} on {}\n", passed, all,
               sc_core::sc_time_stamp().to_string(), noc.topology().name);
    return passed == all ? 0 : 1;
}

}  // namespace

int sc_main(int argc, char** argv) {
    try {
        if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
            throw InputError{"give at most one argument, such as \"{topology: 'torus:4x4', timing: fast}\""};
        }
        return run(argc == 2 ? argv[1] : "{topology: 'mesh:4x4'}");
    } catch (const InputError& error) {
        fmt::print(stderr, "weft-memory-test: {}\n", error.what());
        return 2;
    }
}

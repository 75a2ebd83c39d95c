// The workloads that scripts/bench times through TLM sockets: an initiator on each node reads and writes 64
// bytes at a target on each, across a network or a plain bus of 64. Each transaction is one packet of 1 flit
// and one of 5. Usage: weft-socket-bench bus|fast|cycle|cycle-nb NANOSECONDS [network.KEY=VALUE...]

#include <fmt/format.h>
#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include "testbenches/tlm/loaded_network.hpp"

namespace {

using namespace weft;
using sc_core::SC_NS;

constexpr unsigned nodes = 64;

/// Decodes an address and adds a fixed delay, close to the mesh's mean: the least that an interconnect does.
struct Bus : sc_core::sc_module {
    tlm_utils::multi_passthrough_target_socket<Bus> in{"in"};
    tlm_utils::multi_passthrough_initiator_socket<Bus> out{"out"};
    sc_core::sc_time latency{64, SC_NS};

    explicit Bus(const sc_core::sc_module_name& name) : sc_module{name} {
        in.register_b_transport(this, &Bus::transport);
    }

    void transport(int /*initiator*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        const auto target = static_cast<int>(payload.get_address() >> LoadSpec::target_bits);
        payload.set_address(payload.get_address() % (1U << LoadSpec::target_bits));
        delay += latency;
        out[target]->b_transport(payload, delay);
    }
};

void simulate(const std::deque<Load>& loads) {
    sc_core::sc_start();
    std::uint64_t completed = 0;
    for (const Load& load : loads) completed += load.completed();
    fmt::print("{{\"transactions\": {}}}\n", completed);
}

void simulate_bus(const LoadSpec& load) {
    Bus bus{"bus"};
    std::deque<Load> loads;
    std::deque<NullTarget> targets;
    for (unsigned node = 0; node < nodes; ++node) {
        loads.emplace_back(sc_core::sc_gen_unique_name("load"), load, node).socket.bind(bus.in);
        bus.out.bind(targets.emplace_back(sc_core::sc_gen_unique_name("target")).socket);
    }
    simulate(loads);
}

void run(const std::string& workload, std::uint64_t nanoseconds, NetworkSpec spec) {
    enum Workload { bus, fast, cycle, cycle_nb };
    const std::size_t chosen = index_of_name(workload, {"bus", "fast", "cycle", "cycle-nb"}, "workload");
    LoadSpec load;
    load.targets = nodes;
    load.duration = {static_cast<double>(nanoseconds), SC_NS};
    load.quantum = {1000, SC_NS};
    if (chosen == bus) return simulate_bus(load);
    if (chosen == cycle_nb) {
        load.threads = 0;
        load.mean_gap = {30, SC_NS};
    }
    spec.timing = chosen == fast ? Timing::fast : Timing::cycle;
    const LoadedNetwork platform{spec, load};
    simulate(platform.loads);
}

NetworkSpec network_with(const std::vector<std::string>& assignments) {
    NetworkSpec spec;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos) throw InputError{assignment + ": give network.KEY=VALUE"};
        network_settings(spec).assign(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
    return spec;
}

}  // namespace

int sc_main(int argc, char** argv) {
    try {
        if (argc < 3) throw InputError{"give a workload (bus, fast, cycle or cycle-nb) and its nanoseconds"};
        run(argv[1], parse_integer(argv[2], 1, 1'000'000'000), network_with({argv + 3, argv + argc}));
        return 0;
    } catch (const InputError& error) {
        fmt::print(stderr, "weft-socket-bench: {}\n", error.what());
        return 2;
    }
}

#include <fmt/format.h>

#include <array>
#include <systemc>

#include <weft/core/error.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/cli/signals.hpp"
#include "platforms/cli/systemc_setup.hpp"

namespace weft {
namespace {

struct Command {
    std::string_view name;
    std::string_view help;
    int (*run)(const Arguments&);
};

constexpr std::array<Command, 10> commands{{
    {"run", "Runs one simulation.", run_command},
    {"sweep", "Gives a load-latency curve and its saturation point.", sweep_command},
    {"analyze", "Gives a network's exact figures and its deadlock proof.", analyze_command},
    {"map", "Places an application's tasks on nodes.", map_command},
    {"explore", "Searches a design space for its Pareto front.", explore_command},
    {"booksim", "Runs a BookSim 2 configuration.", booksim_command},
    {"noxim", "Runs a Noxim configuration, with Noxim's flags.", noxim_command},
    {"list", "Lists topologies, routings, patterns, device types and settings.", list_command},
    {"schema", "Prints the JSON Schema of platform files.", schema_command},
    {"worker", "Does one run for sweep or explore.", worker_command},
}};

void print_usage(std::FILE* stream) {
    fmt::print(stream, "Weft, a SystemC/TLM-2.0 network-on-chip model.\n\nUsage: weft COMMAND [options]\n\n");
    for (const Command& command : commands) fmt::print(stream, "  {:<10}{}\n", command.name, command.help);
    fmt::print(stream, "\nEach command takes --help and --json.\n");
}

int dispatch(const Arguments& arguments) {
    if (arguments.empty()) {
        print_usage(stderr);
        return exit_bad_input;
    }
    const std::string& first = arguments.front();
    if (first == "--help" || first == "-h" || first == "help") {
        print_usage(stdout);
    } else if (first == "--version") {
        fmt::print("weft {}\n", WEFT_VERSION);
    } else {
        return find_named(commands, first, "command").run({arguments.begin() + 1, arguments.end()});
    }
    return exit_finished;
}

}  // namespace
}  // namespace weft

int sc_main(int argc, char** argv) {
    try {
        const int status = weft::dispatch({argv + 1, argv + argc});
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw weft::InputError{"cannot write the result"};
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("weft: out of memory; choose a smaller network\n", stderr);
    } catch (const sc_core::sc_report& report) {
        // SystemC wraps whatever a process throws, and what() would add its own source file and line.
        const bool is_wrapped =
            std::string_view{report.get_msg_type()} == sc_core::SC_ID_SIMULATION_UNCAUGHT_EXCEPTION_;
        fmt::print(stderr, "weft: {}{}\n", is_wrapped ? "" : fmt::format("{}: ", report.get_msg_type()),
                   report.get_msg());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "weft: %s\n", error.what());
    }
    return weft::exit_bad_input;
}

int main(int argc, char** argv) {
    weft::set_up_signals();
    weft::set_up_systemc();
    return sc_core::sc_elab_and_sim(argc, argv);
}

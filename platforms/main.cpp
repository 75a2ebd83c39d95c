#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>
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

constexpr std::string_view out_of_memory =
    "out of memory; choose a smaller network or input, or allow more memory";

std::string message_of(const sc_core::sc_report& report) {
    // SystemC wraps whatever a process throws, and what() would add its own source file and line.
    if (std::string_view{report.get_msg_type()} != sc_core::SC_ID_SIMULATION_UNCAUGHT_EXCEPTION_)
        return fmt::format("{}: {}", report.get_msg_type(), report.get_msg());
    const std::string_view message = report.get_msg();
    return std::string{message == std::bad_alloc{}.what() ? out_of_memory : message};
}

/// It allocates nothing. Messages quote files, whose control codes a terminal would obey.
void complain(std::string_view message) {
    std::array<char, 1U << 16U> line{};
    message = message.substr(0, line.size() - 1);
    const auto is_control = [](unsigned char code) { return code < ' ' && code != '\n' && code != '\t'; };
    std::ranges::replace_copy_if(message, line.begin(), is_control, '?');
    std::fprintf(stderr, "weft: %s\n", line.data());
}

}  // namespace
}  // namespace weft

int sc_main(int argc, char** argv) {
    try {
        const int status = weft::dispatch({argv + 1, argv + argc});
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::system_error{errno, std::generic_category()};
        return status;
    } catch (const std::bad_alloc&) {
        weft::complain(weft::out_of_memory);
    } catch (const sc_core::sc_report& report) {
        weft::complain(weft::message_of(report));
    } catch (const std::system_error& error) {
        weft::complain(std::ferror(stdout) != 0
                           ? fmt::format("cannot write to standard output: {}", error.code().message())
                           : error.what());
    } catch (const std::exception& error) {
        weft::complain(error.what());
    }
    return weft::exit_bad_input;
}

int main(int argc, char** argv) {
    weft::set_up_signals();
    weft::set_up_systemc();
    return sc_core::sc_elab_and_sim(argc, argv);
}

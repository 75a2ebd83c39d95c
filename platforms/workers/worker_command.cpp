#include <poll.h>
#include <unistd.h>

#include <array>
#include <thread>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/cli/simulate_and_print.hpp"
#include "platforms/workers/workers.hpp"

namespace weft {
namespace {

/// A signal to a launcher need not reach what it started, but the end of the pipe does.
void exit_once_nobody_reads() {
    std::thread{[] {
        pollfd output{STDOUT_FILENO, 0, 0};
        while (poll(&output, 1, -1) <= 0) {
        }
        _exit(exit_bad_input);
    }}.detach();
}

std::string standard_input() {
    std::string text;
    std::array<char, 4096> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        text.append(block.data(), count);
        if (text.size() > limits::text_file_bytes)
            throw InputError{
                fmt::format("the platform is past the limit of {} bytes", limits::text_file_bytes)};
    }
    return text;
}

}  // namespace

int worker_command(const Arguments& arguments) {
    const CommandLine line{
        arguments,
        {},
        "Usage: weft worker < PLATFORM.yaml\nRuns the platform file on standard input, and "
        "prints JSON. weft sweep and weft explore start it."};
    if (line.print_help()) return exit_finished;
    const bool has_input = line.operands().empty() && isatty(STDIN_FILENO) == 0;
    const std::string text = has_input ? standard_input() : "";
    if (text.empty()) throw InputError{"weft worker takes a platform file on standard input"};
    exit_once_nobody_reads();
    RunSpec spec;
    apply_yaml(file_settings(spec), text, std::string{worker_input});
    return simulate_and_print(spec, {.as_json = true});
}

}  // namespace weft

#include "platforms/cli/signals.hpp"

#include <unistd.h>

#include <csignal>
#include <string_view>

#include "testbenches/files/draft.hpp"

namespace weft {
namespace {

void stop_saying(std::string_view message, int signal) {
    Draft::remove_all();
    // On a terminal, the message must not run on from the progress line.
    if (isatty(STDERR_FILENO) == 0) message.remove_prefix(1);
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    // Dying of the signal tells a shell to leave its loop too.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void stop(int signal) {
    stop_saying("\nweft: interrupted; unfinished files were not written\n", signal);
}

void stop_for_now(int signal) {
    stop_saying("\nweft: interrupted; finished runs are stored, so give the same command again to resume\n",
                signal);
}

void handle_with(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // What nohup or a shell has switched off stays off.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, handler);
    }
}

}  // namespace

void say_how_to_resume_on_signals() {
    handle_with(stop_for_now);
}

void set_up_signals() {
    handle_with(stop);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace weft

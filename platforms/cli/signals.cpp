#include "platforms/cli/signals.hpp"

#include <unistd.h>

#include <csignal>
#include <string_view>

#include "testbenches/files/draft.hpp"

namespace weft {
namespace {

void stop(int signal) {
    Draft::remove_all();
    // On a terminal, the message must not run on from the progress line.
    std::string_view message = "\nweft: interrupted; unfinished files were not written\n";
    if (isatty(STDERR_FILENO) == 0) message.remove_prefix(1);
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    // Dying of the signal tells a shell to leave its loop too.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void set_up_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // What nohup or a shell has switched off stays off.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, stop);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace weft

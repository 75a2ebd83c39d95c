#include "platforms/workers/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include <weft/core/error.hpp>

namespace weft {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
    throw InputError{"cannot start a worker: " + reason + "; try fewer --jobs"};
}

/// Returns false at the end of the file.
bool read_more(int descriptor, std::string& text) {
    std::array<char, 1U << 16U> block{};
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count > 0) text.append(block.data(), count);
    return count > 0;
}

}  // namespace

Process::File Process::own(std::FILE* file) {
    if (file == nullptr) refuse(std::strerror(errno));
    // A sibling that held a worker's pipe open would hide the parent's death from it.
    fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return {file, [](std::FILE* each) { return std::fclose(each); }};
}

Process::Process(const std::vector<std::string>& words, const std::string& input)
    : err_{own(std::tmpfile())} {
    const File in = own(std::tmpfile());
    if (std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() ||
        std::fseek(in.get(), 0, SEEK_SET) != 0) {
        refuse(std::strerror(errno));
    }
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) refuse(std::strerror(errno));
    out_ = own(fdopen(ends[0], "r"));
    const File far_end = own(fdopen(ends[1], "w"));

    const auto set_up = [&](auto& /*executor*/) {
        dup2(fileno(in.get()), STDIN_FILENO);
        dup2(fileno(far_end.get()), STDOUT_FILENO);
        dup2(fileno(err_.get()), STDERR_FILENO);
        // Unlike SIGKILL, this lets a launcher cancel its job.
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    };
    try {
        bp::child child{bp::exe = words.front(), bp::args = std::vector(words.begin() + 1, words.end()),
                        bp::extend::on_exec_setup = set_up};
        id_ = child.id();
        child.detach();
    } catch (const std::system_error& error) {
        refuse(error.what());
    }
}

Process::~Process() {
    if (id_ != 0) kill(id_, SIGTERM);
}

std::size_t Process::wait_for_any(const std::vector<Process*>& processes) {
    std::vector<pollfd> outputs;
    outputs.reserve(processes.size());
    for (const Process* process : processes) outputs.push_back({fileno(process->out_.get()), POLLIN, 0});
    for (;;) {
        if (poll(outputs.data(), outputs.size(), -1) <= 0) continue;
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            if (outputs[i].revents != 0 && !read_more(outputs[i].fd, processes[i]->printed_)) return i;
        }
    }
}

Process::Ending Process::finish() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    Ending ending{WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : 0, std::move(printed_), {}};
    lseek(fileno(err_.get()), 0, SEEK_SET);
    read_more(fileno(err_.get()), ending.err);
    return ending;
}

}  // namespace weft

#include "platforms/workers/workers.hpp"

#include <sys/resource.h>

#include <boost/program_options/parsers.hpp>
#include <csignal>
#include <cstring>
#include <thread>

#include <weft/core/error.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/cli/signals.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/workers/process.hpp"

namespace weft {
namespace {

constexpr unsigned most_jobs = 1024;

std::vector<std::string> command_of(const std::string& launcher, const std::string& program) {
    std::vector<std::string> words;
    try {
        words = boost::program_options::split_unix(launcher);
    } catch (const std::runtime_error& error) {
        throw InputError{fmt::format("--launcher: {}; write a backslash twice", error.what())};
    }
    // It searches the PATH, and takes variables in front of the command as a shell does.
    if (!words.empty()) words.insert(words.begin(), "/usr/bin/env");
    words.insert(words.end(), {program, "worker"});
    return words;
}

bool was_refused(const Process::Ending& ending) {
    return ending.status == exit_bad_input && ending.err.find("weft: ") != std::string::npos;
}

std::string complaint_of(const Process::Ending& ending) {
    if (!was_refused(ending)) {
        const std::string said = split(trimmed(ending.err), "\n").back();
        return fmt::format(
            "the worker gave no result ({}){}{}",
            ending.signal != 0 ? strsignal(ending.signal) : fmt::format("exit status {}", ending.status),
            said.empty() ? "" : ": ", said);
    }
    std::string line = split(ending.err.substr(ending.err.find("weft: ")), "\n").front();
    const auto drop_first_part = [&] { line.erase(0, line.find(": ") + 2); };
    drop_first_part();
    // The user never sees the file whose line this names.
    if (line.starts_with(worker_input)) drop_first_part();
    return line;
}

Outcome outcome_of(const Process::Ending& ending) {
    Outcome outcome = read_outcome(ending.out);
    if (outcome.has_result()) return outcome;
    outcome.error = complaint_of(ending);
    outcome.was_refused = was_refused(ending);
    return outcome;
}

}  // namespace

struct Workers::Job {
    std::size_t index = 0;
    std::string platform;
    Store::Key key{};
    std::unique_ptr<Process> process{};
    bool is_second_try = false;
};

Settings workers_settings(WorkersSpec& spec) {
    return {{"workers.jobs", "jobs", field::integer(spec.jobs, 1, most_jobs),
             "The runs under way at a time; by default one for each core."},
            {"workers.launcher", "launcher", field::text(spec.launcher, "a command, such as srun"),
             "Goes in front of each worker's command."},
            {"workers.store", "store", field::path(spec.store, "a folder"),
             "Keeps the result of each run, so that none is done twice."}};
}

void refuse_output_files(const RunSpec& spec) {
    if (spec.waveform.file.empty() && spec.platform.record.empty() && !spec.follow.is_used()) return;
    throw InputError{
        "a waveform, a record or a followed packet belongs to one run; leave it out, or use weft run"};
}

Workers::Workers(const WorkersSpec& spec)
    : jobs_{spec.jobs.value_or(std::clamp(std::thread::hardware_concurrency(), 1U, most_jobs))},
      program_{std::filesystem::read_symlink("/proc/self/exe")},
      command_{command_of(spec.launcher, program_)},
      untried_launcher_{spec.launcher} {
    // Each worker takes two descriptors.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::clamp<rlim_t>(2 * jobs_ + 64, files.rlim_cur, files.rlim_max);
    setrlimit(RLIMIT_NOFILE, &files);
    std::signal(SIGCHLD, SIG_DFL);
    if (spec.store.empty()) return;
    store_.emplace(spec.store);
    say_how_to_resume_on_signals();
}

void Workers::run(std::size_t count, const SpecOf& spec_of, const Receiver& receive, Countdown& countdown) {
    std::vector<Job> running;
    for (std::size_t next = 0; next < count || !running.empty();) {
        if (next < count && running.size() < jobs_) {
            Job job = job_for(next, spec_of(next));
            ++next;
            if (Outcome outcome = stored(job); outcome.has_result()) {
                ++tally_.reused;
                receive(job.index, std::move(outcome));
                countdown.skip();
            } else {
                try_launcher();
                job.process = std::make_unique<Process>(command_, job.platform);
                running.push_back(std::move(job));
            }
            continue;
        }
        std::vector<Process*> processes;
        processes.reserve(running.size());
        for (const Job& job : running) processes.push_back(job.process.get());
        const auto job = running.begin() + static_cast<std::ptrdiff_t>(Process::wait_for_any(processes));
        Outcome outcome = outcome_of(job->process->finish());
        if (!outcome.has_result() && !outcome.was_refused && !std::exchange(job->is_second_try, true)) {
            job->process = std::make_unique<Process>(command_, job->platform);
            continue;
        }
        if (store_ && outcome.has_result()) store_->put(job->key, outcome.json);
        ++tally_.simulated;
        receive(job->index, std::move(outcome));
        running.erase(job);
        countdown.step();
    }
}

Workers::Tally Workers::tally() const {
    Tally tally = tally_;
    tally.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    return tally;
}

Workers::Job Workers::job_for(std::size_t index, const RunSpec& spec) {
    Job job{index, platform_yaml(spec)};
    if (!store_) return job;
    std::vector<std::string> files = input_files(spec);
    files.push_back(program_);
    job.key = store_->key_of(job.platform, std::move(files));
    return job;
}

Outcome Workers::stored(const Job& job) const {
    const std::optional<std::string> text = store_ ? store_->find(job.key) : std::nullopt;
    return text ? read_outcome(*text) : Outcome{};
}

/// A launcher that cannot start the smallest run would fail every other too, one by one.
void Workers::try_launcher() {
    const std::string launcher = std::exchange(untried_launcher_, {});
    if (launcher.empty()) return;
    RunSpec smallest;
    smallest.network.topology = "line:2";
    smallest.measurement.cycles = 1;
    Outcome outcome;
    for (int tries = 2; tries > 0 && !outcome.has_result(); --tries) {
        Process process{command_, platform_yaml(smallest)};
        Process::wait_for_any({&process});
        outcome = outcome_of(process.finish());
    }
    if (outcome.has_result()) return;
    throw InputError{
        fmt::format("--launcher {}: {}; it must run the command after it, with its input and output",
                    launcher, outcome.error)};
}

}  // namespace weft

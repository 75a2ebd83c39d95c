#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "platforms/run/run_spec.hpp"
#include "platforms/workers/countdown.hpp"
#include "platforms/workers/outcome.hpp"
#include "platforms/workers/store.hpp"

namespace weft {

struct WorkersSpec {
    std::optional<std::uint64_t> jobs;
    std::string launcher;
    std::string store;
};

Settings workers_settings(WorkersSpec& spec);

/// What a worker calls the platform file that it reads.
inline constexpr std::string_view worker_input = "standard input";

/// Throws InputError for a setting that makes a run write a file, as all runs would write the same one.
void refuse_output_files(const RunSpec& spec);

/// Does each run in a process of its own, as SystemC elaborates only once.
class Workers {
public:
    struct Tally {
        std::size_t simulated = 0;
        std::size_t reused = 0;
        double seconds = 0;
    };

    using SpecOf = std::function<RunSpec(std::size_t index)>;
    using Receiver = std::function<void(std::size_t index, Outcome outcome)>;

    /// Throws InputError if the store cannot be written.
    explicit Workers(const WorkersSpec& spec);

    /// The outcomes come in any order. Throws InputError if the launcher starts no run, or the store fails.
    void run(std::size_t count, const SpecOf& spec_of, const Receiver& receive, Countdown& countdown);

    [[nodiscard]] Tally tally() const;

private:
    struct Job;

    [[nodiscard]] Job job_for(std::size_t index, const RunSpec& spec);
    [[nodiscard]] Outcome stored(const Job& job) const;
    void try_launcher();

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::size_t jobs_;
    std::string program_;
    std::vector<std::string> command_;
    std::string untried_launcher_;
    std::optional<Store> store_;
    Tally tally_;
};

}  // namespace weft

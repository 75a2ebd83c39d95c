#include "platforms/booksim/translate.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/booksim/translate_network.hpp"
#include "platforms/booksim/translate_traffic.hpp"
#include "testbenches/traffic/patterns.hpp"

namespace weft {
namespace {

using booksim::Config;

PeriodRule translate_periods(Config& config) {
    constexpr std::uint64_t most_periods = std::numeric_limits<int>::max();
    const auto threshold = [&](const std::string& key) { return config.real(key, -1e100, 1e100); };
    // A negative threshold turns its test off.
    const auto change = [&](const std::string& key) {
        const double value = threshold(key);
        return value < 0 ? std::numeric_limits<double>::infinity() : value;
    };
    const PeriodRule rule{
        .period = config.integer("sample_period", 1, limits::run_cycles),
        .warmup_periods = static_cast<unsigned>(config.integer("warmup_periods", 0, most_periods)),
        .max_periods = static_cast<unsigned>(config.integer("max_samples", 1, most_periods)),
        .latency_limit = threshold("latency_thres"),
        .warmup_latency_change = change("warmup_thres"),
        .warmup_accepted_change = change("acc_warmup_thres"),
        .stop_latency_change = change("stopping_thres"),
        .stop_accepted_change = change("acc_stopping_thres"),
    };
    if (rule.max_periods <= std::max(rule.warmup_periods, 1U)) {
        config.refuse("max_samples",
                      fmt::format("it includes the warm-up, so it must be above {} to measure anything",
                                  std::max(rule.warmup_periods, 1U)));
    } else if (rule.max_periods > limits::run_cycles / rule.period) {
        config.refuse("max_samples", fmt::format("times sample_period, it is past the limit of {} cycles",
                                                 limits::run_cycles));
    }
    return rule;
}

/// Finds here what the run would find later, to name BookSim's key for it.
void check_fit(Config& config, const RunSpec& run) {
    Topology topology;
    config.read("k", [&](const std::string& /*value*/) { topology = make_topology(run.network); });
    config.throw_refusals();
    config.read("traffic",
                [&](const std::string& /*value*/) { make_pattern(run.traffic, topology, run.network.seed); });
    config.throw_refusals();
}

}  // namespace

RunSpec translate_booksim(const std::vector<std::string>& arguments) {
    if (arguments.empty()) throw InputError{"name a BookSim configuration file"};
    Config config{booksim::read_statements(arguments)};
    RunSpec run;
    run.network = booksim::translate_network(config);
    run.traffic = booksim::translate_traffic(config);
    run.periods = translate_periods(config);
    check_fit(config, run);
    return run;
}

}  // namespace weft

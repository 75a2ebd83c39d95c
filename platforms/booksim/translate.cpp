#include "platforms/booksim/translate.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/booksim/translate_classes.hpp"
#include "platforms/booksim/translate_network.hpp"
#include "platforms/booksim/translate_traffic.hpp"

namespace weft {
namespace {

using booksim::Config;

unsigned count(Config& config, const std::string& key, unsigned least) {
    return static_cast<unsigned>(config.integer(key, least, std::numeric_limits<int>::max()));
}

PeriodRule translate_batches(Config& config) {
    return {.batches = count(config, "batch_count", 1),
            .batch_packets = count(config, "batch_size", 1),
            .batch_window = count(config, "max_outstanding_requests", 0)};
}

PeriodRule translate_periods(Config& config, std::size_t classes) {
    const auto threshold = [&](const std::string& key) {
        const double first = config.real(key, -1e100, 1e100);
        config.for_each_class(classes, [&](std::size_t /*index*/) {
            if (config.real(key, -1e100, 1e100) != first) config.refuse(key, "give all classes the same");
        });
        return first;
    };
    const bool by_latency = !config.is("sim_type", "throughput");
    const auto latency = [&](const std::string& key) { return by_latency ? threshold(key) : -1; };
    const PeriodRule rule{
        .period = config.integer("sample_period", 1, limits::run_cycles),
        .warmup_periods = count(config, "warmup_periods", 0),
        .max_periods = count(config, "max_samples", 1),
        .latency_limit = latency("latency_thres"),
        .warmup_latency_change = latency("warmup_thres"),
        .warmup_accepted_change = threshold("acc_warmup_thres"),
        .stop_latency_change = latency("stopping_thres"),
        .stop_accepted_change = threshold("acc_stopping_thres"),
        .loaded_drain = by_latency,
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

TrafficSpec& traffic_of(RunSpec& spec, std::size_t index) {
    return index == 0 ? spec.traffic : spec.classes.further[index - 1];
}

/// Finds here what the run would find later, to name BookSim's key for it.
void check_fit(Config& config, RunSpec& spec) {
    Topology topology;
    config.read("k", [&](const std::string& /*value*/) { topology = make_topology(spec.network); });
    const std::uint64_t used_nodes = config.integer("limit", 0, limits::nodes);
    config.throw_refusals();
    if (used_nodes != 0 && used_nodes != topology.nodes())
        config.refuse("limit", "all nodes take part; use 0");
    config.read("num_vcs", [&](const std::string& /*value*/) { make_routing(topology, spec.network); });
    config.for_each_class(spec.classes.roles.size(), [&](std::size_t index) {
        booksim::fit_pattern(config, topology, traffic_of(spec, index));
    });
    config.throw_refusals();
}

}  // namespace

BooksimRun translate_booksim(const std::vector<std::string>& arguments, booksim::UnknownKeys unknown) {
    if (arguments.empty()) throw InputError{"name a BookSim configuration file"};
    Config config{booksim::read_statements(arguments), unknown};
    BooksimRun run;
    RunSpec& spec = run.spec;
    spec.classes = booksim::translate_roles(config);
    spec.network = booksim::translate_network(config, spec.classes);
    const std::size_t classes = spec.classes.roles.size();
    config.for_each_class(classes, [&](std::size_t index) {
        traffic_of(spec, index) = booksim::translate_traffic(config, spec.classes.roles[index]);
        config.read("traffic", [&](const std::string& text) { run.patterns.push_back(text); });
    });
    const bool in_batches = config.choice("sim_type", {"latency", "throughput", "batch"}) == "batch";
    spec.periods = in_batches ? translate_batches(config) : translate_periods(config, classes);
    spec.periods->repeats = count(config, "sim_count", 1);
    run.csv = config.flag("print_csv_results");
    check_fit(config, spec);
    run.notes = config.notes();
    return run;
}

}  // namespace weft

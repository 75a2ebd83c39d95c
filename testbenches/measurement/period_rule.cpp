#include "testbenches/measurement/period_rule.hpp"

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {

Settings period_settings(PeriodRule& rule) {
    const auto count = [](unsigned& value, unsigned least) {
        return field::integer(value, least, std::numeric_limits<int>::max());
    };
    const auto limit = [](double& value) { return field::real(value, -1e100, 1e100); };
    return {
        {"periods.length", "", field::integer(rule.period, 1, limits::run_cycles), ""},
        {"periods.warmup", "", count(rule.warmup_periods, 0), ""},
        {"periods.most", "", count(rule.max_periods, 1), ""},
        {"periods.latency_limit", "", limit(rule.latency_limit), ""},
        {"periods.warmup_latency_change", "", limit(rule.warmup_latency_change), ""},
        {"periods.warmup_accepted_change", "", limit(rule.warmup_accepted_change), ""},
        {"periods.stop_latency_change", "", limit(rule.stop_latency_change), ""},
        {"periods.stop_accepted_change", "", limit(rule.stop_accepted_change), ""},
        {"periods.loaded_drain", "", field::flag(rule.loaded_drain), ""},
        {"periods.repeats", "", count(rule.repeats, 1), ""},
        {"periods.batches", "", count(rule.batches, 0), ""},
        {"periods.batch_packets", "", count(rule.batch_packets, 1), ""},
        {"periods.batch_window", "", count(rule.batch_window, 0), ""},
    };
}

Settings periods_settings(std::optional<PeriodRule>& rule) {
    Field section{
        "a section",
        [](const std::string&) { throw InputError{"is a section; give it keys such as length: 1000"}; },
        [] { return std::string{}; }};
    section.assign_below = [&rule](const std::string& key, const std::string& value, const std::string&) {
        period_settings(rule ? *rule : rule.emplace()).assign("periods." + key, value);
    };
    return {{"periods", "", section,
             "Times the run as BookSim does, in place of the run section; docs/booksim.md has the keys."}};
}

}  // namespace weft

#include "testbenches/measurement/period_run.hpp"

#include <cmath>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>

#include "testbenches/measurement/synthetic_run.hpp"

namespace weft {
namespace {

bool shows_flits(FlowControl control) {
    return is_buffered(control) && control != FlowControl::handshake;
}

}  // namespace

PeriodRun::PeriodRun(Network& network, const TrafficSpec& first, const ClassesSpec& classes,
                     const PeriodRule& rule, ProgressListener listener)
    : network_{network},
      nodes_{network.topology().nodes()},
      traffic_{classes.further},
      roles_{classes.roles},
      rule_{rule},
      meter_{network, std::move(listener)},
      class_meter_{roles_.size(), nodes_} {
    const NetworkSpec& spec = network.spec();
    if (spec.timing != Timing::cycle || !shows_flits(spec.flow.control) ||
        !std::ranges::all_of(spec.flow.planes, shows_flits))
        throw InputError{
            "a run by periods needs cycle timing and wormhole or packet switching; time it with --cycles"};
    if (spec.links.resend == Resend::end_to_end)
        throw InputError{"a run by periods cannot follow packets that are resent; time it with --cycles"};
    watch_flits();
    source_nodes_.assign(nodes_, {network.virtual_networks(), spec.arbitration == Arbitration::age});
    traffic_.insert(traffic_.begin(), first);
    for (unsigned index = 0; index < roles_.size(); ++index) {
        for (NodeId node = 0; node < nodes_; ++node) {
            sources_.emplace_back(index, roles_[index], source_nodes_[node],
                                  Random{spec.seed, Random::Purpose::testbench, index * nodes_ + node});
        }
    }
    if (network.fabrics().size() > 1) share_among_planes();
}

RunResult PeriodRun::measure() {
    for (unsigned repeat = 0; repeat < rule_.repeats && !report_.abandoned && !meter_.is_stuck(); ++repeat) {
        start_ = meter_.now();
        make_streams(repeat);
        open_window();
        rule_.batches != 0 ? run_batches() : run_periods();
        auto& figures = report_.repeats.emplace_back();
        for (std::size_t index = 0; index < roles_.size(); ++index)
            figures.push_back(class_meter_.figures(index, meter_.now()));
    }
    RunResult result = meter_.finish(saturated_ ? RunStatus::saturated : RunStatus::ok, stopped_);
    if (rule_.batches == 0) {
        const double tolerance =
            rule_.stop_latency_change < 0 ? MeasurementSpec{}.precision : rule_.stop_latency_change;
        result.steady = is_steady(result, meter_.batches(), scale_, tolerance);
    }
    report_.last_cycles = result.cycles - start_;
    result.periods = report_;
    return result;
}

void PeriodRun::make_streams(unsigned repeat) {
    constexpr std::uint64_t seed_step = 0x9e3779b97f4a7c15;
    streams_.clear();
    for (std::size_t index = 0; index < traffic_.size(); ++index) {
        const std::uint64_t seed = network_.spec().seed + (repeat * traffic_.size() + index) * seed_step;
        streams_.emplace_back(traffic_[index], network_.topology(), seed, *this);
        scale_ = std::max(scale_, fluctuation_scale(network_, streams_.back()));
    }
    backlog_ = Backlog{scale_};
    last_means_.assign(traffic_.size(), {});
}

void PeriodRun::open_sources() {
    for (std::size_t index = 0; index < traffic_.size(); ++index) {
        for (NodeId node = 0; node < nodes_; ++node) {
            source(index, node).open(streams_[index].source(node), meter_.now());
            announce(index, node);
        }
    }
}

void PeriodRun::open_window() {
    meter_.open_window();
    class_meter_.open_window(meter_.now());
}

void PeriodRun::run_periods() {
    constexpr unsigned calm_periods_to_stop = 3;
    unsigned period = 0;
    Change change;
    const auto pass_period = [&](std::string_view phase) {
        if (report_.abandoned || !advance(rule_.period, phase)) return false;
        ++period;
        change = take_change();
        report_.abandoned = over_limit();
        return !report_.abandoned;
    };
    const auto within = [&](double latency, double accepted) {
        return (latency < 0 || change.latency <= latency) && (accepted < 0 || change.accepted <= accepted);
    };
    const auto is_warm = [&] {
        if (period >= rule_.max_periods) return true;
        return rule_.warmup_periods != 0 ? period >= rule_.warmup_periods
                                         : within(rule_.warmup_latency_change, rule_.warmup_accepted_change);
    };

    open_sources();
    bool warm = false;
    while (!warm && pass_period("warming up")) warm = is_warm();
    if (warm) open_window();
    for (unsigned calm = 0;
         calm < calm_periods_to_stop && pass_period("measuring") && period < rule_.max_periods;)
        calm = within(rule_.stop_latency_change, rule_.stop_accepted_change) ? calm + 1 : 0;
    meter_.close_window();
    class_meter_.close_window(meter_.now());
    drain();
}

void PeriodRun::run_batches() {
    Spread& lengths = report_.batch_cycles.emplace_back();
    for (unsigned batch = 0; batch < rule_.batches; ++batch) {
        const Cycle start = meter_.now();
        for (ClassSource::Node& node : source_nodes_)
            node.start_batch(rule_.batch_packets, rule_.batch_window);
        open_sources();
        // Cycle by cycle, so that no idle time lies between batches.
        do {
            if (!meter_.advance(meter_.now() + 1, "sending a batch")) return;
        } while (network_.level().packets_inside() != 0 || network_.level().oldest_packet() != never);
        lengths.add(static_cast<double>(meter_.now() - start));
    }
}

PeriodRun::Change PeriodRun::take_change() {
    Change largest;
    for (std::size_t index = 0; index < traffic_.size(); ++index) {
        if (!roles_[index].measured) continue;
        const ClassFigures figures = class_meter_.figures(index, meter_.now());
        auto& [latency, accepted] = last_means_[index];
        // A class without packets has no change, which fmax passes over.
        const auto change = [](double& last, double mean) {
            return std::abs(mean - std::exchange(last, mean)) / mean;
        };
        largest.latency = std::fmax(largest.latency, change(latency, figures.packet_latency.mean()));
        largest.accepted = std::fmax(largest.accepted, change(accepted, figures.accepted_flits.mean()));
    }
    return largest;
}

bool PeriodRun::over_limit() const {
    for (std::size_t index = 0; rule_.latency_limit >= 0 && index < traffic_.size(); ++index) {
        if (roles_[index].measured && class_meter_.latency_so_far(index, meter_.now()) > rule_.latency_limit)
            return true;
    }
    return false;
}

void PeriodRun::drain_under_load() {
    constexpr Cycle cycles_between_checks = 1000;
    const Cycle window_end = meter_.now();
    // A starved source would keep the drain going for ever. So in each span that is as long as the run, the
    // oldest packet must move on by a hundredth of the run.
    const Cycle span = std::max(window_end - start_, 64 * scale_);
    const Cycle least_progress = (window_end - start_) / 100 + 1;
    const auto oldest = [this] { return network_.level().oldest_packet(); };
    Cycle mark = oldest();
    Cycle marked = window_end;
    Cycle next_check = window_end + cycles_between_checks;
    while (!report_.abandoned && oldest() < window_end &&
           advance(std::min(scale_, next_check - meter_.now()), "draining")) {
        if (meter_.now() < next_check) continue;
        next_check += cycles_between_checks;
        if (oldest() >= std::min(mark + least_progress, window_end)) {
            mark = oldest();
            marked = meter_.now();
        }
        report_.abandoned = over_limit() || meter_.now() - marked > span;
    }
}

void PeriodRun::drain() {
    saturated_ = saturated_ || backlog_.diverges();
    if (rule_.loaded_drain) drain_under_load();
    saturated_ = saturated_ || report_.abandoned || backlog_.diverges();
    stopped_ = meter_.now();
    const bool discard_backlog = saturated_ || !rule_.loaded_drain || meter_.is_stuck();
    for (ClassSource& each : sources_) {
        each.stop_at(stopped_);
        if (!discard_backlog) continue;
        while (const auto packet = each.withdraw()) meter_.count_unsent(*packet);
    }
    for (PlaneGates& gates : gates_) gates.update();
    while (network_.level().oldest_packet() != never && advance(scale_, "draining")) {
    }
}

bool PeriodRun::advance(Cycle cycles, std::string_view phase) {
    for (const Cycle end = meter_.now() + cycles; meter_.now() < end;) {
        const Cycle slice = std::max(scale_, std::min<Cycle>((meter_.now() - start_) / 32, 64 * scale_));
        if (!meter_.advance(std::min(end, meter_.now() + slice), phase)) return false;
        backlog_.record(meter_.now() - start_,
                        std::min(network_.level().oldest_packet(), meter_.now()) - start_);
    }
    return true;
}

}  // namespace weft

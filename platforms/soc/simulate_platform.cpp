#include "platforms/soc/simulate_platform.hpp"

#include <cmath>

#include <weft/core/error.hpp>
#include <weft/tlm/interconnect.hpp>

#include "platforms/run/cost.hpp"
#include "platforms/run/scene.hpp"
#include "platforms/soc/platform.hpp"
#include "platforms/soc/verdict.hpp"
#include "testbenches/measurement/pauses.hpp"
#include "testbenches/waveform/waveform_file.hpp"

namespace weft {
namespace {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

void refuse_endless(const Plan& plan) {
    const bool program_ends_it = plan.has(Lifetime::program);
    if (plan.network.clocking == Clocking::free_running && !program_ends_it) {
        throw InputError{
            "a free-running clock never stops, so the run would never end; give a duration, as in duration: "
            "100 us"};
    }
    for (const PlannedDevice& device : plan.devices) {
        if (device.outline.lifetime != Lifetime::endless || program_ends_it) continue;
        throw InputError{device.place +
                         " never stops, so the run would never end; give a duration, as in duration: 100 us"};
    }
}

class Run {
public:
    Run(Platform& platform, PlatformResult& result, Cycle duration)
        : platform_{platform},
          result_{result},
          level_{platform.network().level()},
          period_{platform.network().period()},
          duration_{duration} {}

    void to_the_end(const ProgressListener& listener) {
        sc_core::sc_start(sc_core::SC_ZERO_TIME);
        while (!platform_.has_ended()) {
            advance(listener);
            tell(listener, now());
        }
    }

    void measure() {
        RunResult& network = result_.network;
        const Topology& topology = platform_.network().topology();
        network.topology = topology.name;
        network.nodes = topology.nodes();
        network.timing = platform_.network().spec().timing;
        network.optimistic = platform_.network().is_optimistic();
        network.cycles = network.measured_cycles = std::max<Cycle>(now(), 1);
        const auto cycles = static_cast<double>(network.cycles);
        const FlitCounts counts = level_.flit_counts();
        for (std::size_t i = 0; i < topology.channels.size(); ++i) {
            const Channel& channel = topology.channels[i];
            network.links.push_back({channel.from.router, channel.to.router, counts.by_channel[i],
                                     static_cast<double>(counts.by_channel[i]) / cycles});
        }
        network.accepted = static_cast<double>(counts.ejected) / cycles / network.nodes;
        for (std::size_t i = 0; i < result_.devices.size(); ++i) measure_device(i);
    }

    /// Lets what is under way finish, so that the slowest transactions count too.
    void drain() {
        // Programs go on running, and may never leave the network empty.
        const Cycle last = now() + (result_.plan.has(Lifetime::program) ? 2'000 : 1'000'000);
        constexpr Cycle step = 16;
        for (Device* device : platform_.devices()) device->stop();
        const auto awaits_responses = [&] {
            return !waits(Lifetime::endless).empty() || !waits(Lifetime::finite).empty();
        };
        while (!result_.is_stuck() && now() < last && sc_core::sc_pending_activity() &&
               (level_.packets_inside() != 0 || awaits_responses())) {
            sc_core::sc_start(time_of(step));
        }
        RunResult& network = result_.network;
        network.delivered = network.measured.packets();
        network.delivered_flits = network.measured.flits;
        network.created = network.delivered + level_.packets_inside();
        network.offered =
            static_cast<double>(network.measured.flits) / static_cast<double>(network.cycles) / network.nodes;
    }

private:
    static constexpr Cycle slice = 1U << 14U;

    [[nodiscard]] Cycle now() const { return sc_time_stamp().value() / period_.value(); }
    [[nodiscard]] sc_time time_of(Cycle cycles) const {
        return sc_time::from_value(cycles * period_.value());
    }

    void tell(const ProgressListener& listener, Cycle cycle) const {
        if (listener) listener({"running", cycle, result_.network.measured.packets()});
    }

    /// Runs the events up to `end`, and leaves the time at the last of them.
    void run_events(const sc_time& end, const ProgressListener& listener) {
        const auto next_event = [] { return sc_time_stamp() + sc_core::sc_time_to_pending_activity(); };
        do {
            const Cycle next = next_event().value() / period_.value();
            tell(listener, next);
            sc_core::sc_start(std::min(end, time_of(next_pause(next))) - sc_time_stamp(),
                              sc_core::SC_EXIT_ON_STARVATION);
            if (sc_core::sc_get_status() == sc_core::SC_STOPPED)
                throw InputError{"a device called sc_stop; use BuildContext::end_run"};
        } while (!platform_.has_ended() && sc_core::sc_pending_activity() && sc_time_stamp() < end &&
                 next_event() <= end);
    }

    void advance(const ProgressListener& listener) {
        const sc_time left =
            (duration_ == never ? sc_core::sc_max_time() : time_of(duration_)) - sc_time_stamp();
        const sc_time idle = sc_core::sc_pending_activity() ? sc_core::sc_time_to_pending_activity() : left;
        if (!sc_core::sc_pending_activity()) {
            if (const auto lines = all_waits(); !lines.empty()) return stick(lines);
            if (duration_ == never) return platform_.end("all work is done");
        }
        if (left <= idle) {
            sc_core::sc_start(left);
            return run_out_of_time();
        }
        run_events(sc_time_stamp() + std::min(left, idle + time_of(slice)), listener);
        if (!platform_.has_ended() && (network_is_stuck() || programs_have_halted())) stick(all_waits());
    }

    /// A program that has finished has ended the run, so any that is left has failed.
    void run_out_of_time() {
        if (platform_.has_ended()) return;
        const std::vector<PlannedDevice>& planned = result_.plan.devices;
        const auto program =
            std::ranges::find(planned, Lifetime::program, [](auto& each) { return each.outline.lifetime; });
        if (program == planned.end()) return platform_.end("the duration is over");
        const Device& core = *platform_.devices()[program - planned.begin()];
        result_.program_failed = true;
        platform_.end("the duration is over, and the program of " + program->name + " has not finished" +
                      (core.halted() ? ": it waits for " + core.waiting_for() : "; raise duration") +
                      " (a core that is meant to run on takes endless: true)");
    }

    /// A target may refuse packets for a while, so only a blockage that lasts a whole slice counts.
    bool network_is_stuck() {
        const std::uint64_t ejected = level_.blockage().empty() ? never : level_.flit_counts().ejected;
        if (std::exchange(blocked_at_, ejected) != ejected) blocked_since_ = now();
        return ejected != never && now() - blocked_since_ >= slice;
    }

    [[nodiscard]] bool programs_have_halted() const {
        if (duration_ != never || !result_.plan.has(Lifetime::program)) return false;
        for (std::size_t i = 0; i < result_.devices.size(); ++i) {
            if (result_.plan.devices[i].outline.lifetime == Lifetime::program &&
                !platform_.devices()[i]->halted())
                return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<std::string> waits(Lifetime lifetime) const {
        std::vector<std::string> lines;
        for (std::size_t i = 0; i < result_.devices.size(); ++i) {
            if (result_.plan.devices[i].outline.lifetime != lifetime) continue;
            const std::string what = platform_.devices()[i]->waiting_for();
            if (!what.empty()) lines.push_back(result_.devices[i].name + " waits for " + what);
        }
        return lines;
    }

    std::vector<std::string> all_waits() {
        std::vector<std::string> lines;
        for (const Lifetime each :
             {Lifetime::program, Lifetime::finite, Lifetime::endless, Lifetime::finisher}) {
            std::ranges::copy(waits(each), std::back_inserter(lines));
        }
        std::ranges::copy(level_.blockage(), std::back_inserter(lines));
        return lines;
    }

    void stick(const std::vector<std::string>& lines) {
        result_.network.status = RunStatus::deadlock;
        result_.network.blockage = lines;
        platform_.end("nothing can go on");
    }

    void measure_device(std::size_t index) {
        DeviceResult& device = result_.devices[index];
        platform_.devices()[index]->report(device.report);
        if (!device.flow || device.flow->targets.empty()) return;
        FlowTotals& flow = *device.flow;
        const Cycle end = platform_.devices()[index]->waiting_for().empty() ? flow.last_end
                                                                            : std::max(flow.last_end, now());
        device.bytes_per_second = static_cast<double>(flow.bytes_read + flow.bytes_written) /
                                  result_.seconds(static_cast<double>(end - flow.first_start));

        // A paced flow's time includes the interval of its last burst, however soon that is answered.
        device.bytes_per_second =
            std::min(device.bytes_per_second, device.report.requested.value_or(HUGE_VAL));

        Interconnect& interconnect = Interconnect::of(platform_.network());
        const NodeId near = result_.plan.devices[index].node;
        for (auto& [target, use] : flow.targets) {
            // Each way, a cycle to make the packet and one for each flit.
            const NodeId far = result_.plan.devices[target].node;
            const Cycle heads =
                interconnect.unhindered_latency(near, far, 1) + interconnect.unhindered_latency(far, near, 1);
            use.unhindered = use.pieces * heads + use.request_flits + use.response_flits;
        }
    }

    Platform& platform_;
    PlatformResult& result_;
    Level& level_;
    sc_time period_;
    Cycle duration_;
    std::uint64_t blocked_at_ = never;  ///< The flits ejected when the network was last seen blocked.
    Cycle blocked_since_ = 0;
};

}  // namespace

PlatformResult simulate_platform(const RunSpec& spec, const ProgressListener& listener, Scene* scene) {
    refuse_idle_settings(spec);
    const Technology technology = technology_of(spec.technology);
    // Neither is destroyed: SystemC takes quadratic time to unregister modules, and cannot simulate again.
    PlatformResult& result = *new PlatformResult;
    result.plan = plan_platform(spec.platform, spec.network);
    const bool is_timed = spec.measurement.cycles || spec.platform.duration != 0;
    if (!is_timed) refuse_endless(result.plan);
    std::optional<Recording> recording;
    if (!spec.platform.record.empty()) recording.emplace(spec.platform.record);
    Platform& platform = *new Platform{result, recording ? &*recording : nullptr};
    if (scene != nullptr) scene->network = &platform.network();
    std::optional<WaveformFile> waveform;
    if (!spec.waveform.file.empty()) waveform.emplace("waveform", platform.network(), spec.waveform);

    const auto cycles = static_cast<Cycle>(
        std::max(1.0, std::round(spec.platform.duration / platform.network().period().to_seconds())));
    Run run{platform, result, is_timed ? spec.measurement.cycles.value_or(cycles) : never};
    run.to_the_end(listener);
    run.measure();
    run.drain();
    add_cost(result.network, platform.network(), technology);
    if (waveform) waveform->finish(result.network.cycles);
    if (recording) recording->finish();
    judge(result);
    return result;
}

}  // namespace weft

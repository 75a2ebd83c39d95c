#include "testbenches/noxim/bench.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <weft/core/error.hpp>
#include <weft/energy/energy.hpp>
#include <weft/topology/link_timing.hpp>

#include "testbenches/measurement/backlog.hpp"
#include "testbenches/measurement/meter.hpp"
#include "testbenches/noxim/buffer_watch.hpp"
#include "testbenches/noxim/source.hpp"

namespace weft::noxim {
namespace {

template <class Kind, class Entry>
std::vector<std::unique_ptr<Source>> sources_of(const Source::Common& common,
                                                const std::vector<Entry>& entries) {
    std::vector<std::vector<Entry>> by_node(common.nodes);
    for (const Entry& entry : entries) by_node[entry.source].push_back(entry);
    std::vector<std::unique_ptr<Source>> sources;
    for (NodeId node = 0; node < common.nodes; ++node)
        sources.push_back(std::make_unique<Kind>(common, node, std::move(by_node[node])));
    return sources;
}

std::vector<std::unique_ptr<Source>> make_sources(const Source::Common& common) {
    const BenchSpec& spec = common.spec;
    if (spec.traffic == Traffic::hardcoded)
        return sources_of<ListSource>(common, read_hardcoded_traffic(spec, common.nodes));
    if (spec.traffic == Traffic::table)
        return sources_of<FlowSource>(common, read_traffic_table(spec, common.nodes));
    std::vector<Flow> flows;
    for (NodeId node = 0; node < common.nodes; ++node)
        flows.push_back({node, {}, spec.rate, spec.repeat_rate});
    return sources_of<FlowSource>(common, flows);
}

/// Noxim builds every port, gives each node a link of one tile, and does not price arbiters.
Energy noxim_energy(const Activity& activity, const Network& network, Technology technology) {
    Hardware hardware = hardware_of(network.topology(), network.spec(), 1);
    std::ranges::transform(network.topology().routers, hardware.routers.begin(),
                           [](const RouterShape& shape) {
                               return Hardware::Ports{shape.inputs, shape.outputs};
                           });
    for (Hardware::Link& link : hardware.injections) link.length = 0;
    for (Hardware::Link& link : hardware.ejections) link.length = network.spec().tile_pitch;
    technology.arbiter = technology.arbiter_leakage = 0;
    return energy_of(activity, hardware, technology);
}

/// On a terminal, each picture takes the place of the last, slowly enough to be seen.
void show_picture(Cycle cycle, const std::string& picture) {
    constexpr useconds_t frame_microseconds = 50'000;
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    fmt::print(stderr, "{}Cycle {}\n{}", on_terminal ? "\x1b[H\x1b[2J" : "", cycle, picture);
    if (on_terminal) usleep(frame_microseconds);
}

class Bench final : PacketSink {
public:
    Bench(Network& network, const BenchSpec& spec, ProgressListener listener)
        : network_{network},
          level_{network.level()},
          spec_{spec},
          meter_{network, std::move(listener)},
          common_{spec, make_destinations(spec, network.topology()), network.topology().nodes(),
                  network.spec().seed, *this},
          sources_{make_sources(common_)},
          scale_{network.unhindered_latency(network.topology().diameter, 4 * spec.max_flits)},
          backlog_{scale_} {
        for (NodeId node = 0; node < common_.nodes; ++node) level_.attach(node, *sources_[node]);
        figures_.mesh_width = mesh_width(network.topology());
        if (spec.detailed) figures_.pairs.resize(common_.nodes);
        if (spec.buffer_stats || spec.monitor) buffers_.emplace(network);
    }

    RunResult run(const Technology& technology) {
        load_until(spec_.warmup, "warming up");
        if (cycles_within_volume() == 0) {
            throw InputError{
                fmt::format("the volume of {} flits was delivered by cycle {}, within the warm-up; raise it, "
                            "or lower the warm-up",
                            spec_.volume, meter_.now())};
        }
        meter_.open_window();
        const std::uint64_t warmup_flits = level_.flit_counts().ejected;
        load_until(spec_.cycles, "measuring");
        meter_.close_window();
        end_ = meter_.now();
        const FlitCounts counts = level_.flit_counts();

        const bool saturated = backlog_.may_diverge();
        for (const auto& source : sources_) {
            source->stop_at(end_);
            while ((saturated || meter_.is_stuck()) && source->due() != never)
                meter_.count_unsent(source->take());
        }
        while (level_.oldest_packet() != never && meter_.advance(meter_.now() + scale_, "draining")) {
        }

        RunResult result = meter_.finish(saturated ? RunStatus::saturated : RunStatus::ok, end_);
        figures_.flits = counts.ejected - warmup_flits;
        figures_.ideal_flits = spec_.rate * (spec_.min_flits + spec_.max_flits) / 2 * common_.nodes *
                               static_cast<double>(result.measured_cycles);
        const double seconds = network_.period().to_seconds() * static_cast<double>(end_);
        const Energy energy =
            noxim_energy({seconds, counts.by_channel, counts.ejected}, network_, technology);
        figures_.dynamic_joules = energy.dynamic() + static_cast<double>(routes_) * technology.route;
        figures_.static_joules = energy.leakage;
        if (spec_.buffer_stats) figures_.buffers = buffers_->figures();
        result.noxim = std::move(figures_);
        return result;
    }

private:
    void load_until(Cycle end, std::string_view phase) {
        while (meter_.now() < end) {
            const Cycle slice = std::min(std::max(scale_, meter_.now() / 32), cycles_within_volume());
            if (slice == 0 || !advance(std::min(end, meter_.now() + slice), phase)) return;
            backlog_.record(meter_.now(), level_.oldest_packet());
        }
    }

    bool advance(Cycle end, std::string_view phase) {
        if (!buffers_) return meter_.advance(end, phase);
        for (Cycle cycle = meter_.now(); cycle < end && !meter_.is_stuck(); ++cycle) {
            level_.run_until(cycle + 1);
            buffers_->sample(cycle >= spec_.warmup);
            if (spec_.monitor) show_picture(cycle, buffers_->picture());
        }
        return meter_.advance(end, phase);
    }

    /// How far the run can go without missing the cycle in which it passes its volume.
    [[nodiscard]] Cycle cycles_within_volume() const {
        if (spec_.volume == 0) return never;
        const std::uint64_t delivered = level_.flit_counts().ejected;
        return delivered > spec_.volume ? 0 : (spec_.volume - delivered) / common_.nodes + 1;
    }

    bool admit(const Packet& packet) override {
        // Noxim's clock stops before the last cycle of the node's link, and the register that feeds it.
        const Cycle left = level_.upcoming_cycle() - 1 - (1 + LinkTiming::output_register);
        if (left >= end_) return true;
        routes_ += packet.routers - 1;
        if (left >= spec_.warmup) count(packet, left - packet.created);
        return true;
    }

    void count(const Packet& packet, Cycle delay) {
        figures_.delay.add(delay);
        if (spec_.detailed)
            figures_.pairs[packet.destination][packet.source] += {1, packet.flits, delay, delay};
    }

    void receive(const Packet& packet) override { meter_.receive(packet); }
    void lose(const Packet& packet) override { meter_.lose(packet); }

    Network& network_;
    Level& level_;
    const BenchSpec& spec_;
    Meter meter_;
    Source::Common common_;
    std::vector<std::unique_ptr<Source>> sources_;
    Cycle scale_;  ///< The longest trip, and the time to serve a few packets.
    Backlog backlog_;
    Cycle end_ = never;
    std::uint64_t routes_ = 0;
    NoximFigures figures_;
    std::optional<BufferWatch> buffers_;
};

}  // namespace

TechnologySpec with_own_leakage(TechnologySpec spec) {
    const Technology usual;
    Technology& table = spec.table;
    if (table.buffer_leakage.at(1, 1) == usual.buffer_leakage.at(1, 1))
        table.buffer_leakage = {{{4, 64, 4.48e-3}, {8, 64, 7.91e-3}}};
    if (table.crossbar_leakage.at(1, 1) == usual.crossbar_leakage.at(1, 1))
        table.crossbar_leakage = {{{25, 64, 1.49e-3}}};
    if (table.route_leakage == usual.route_leakage) table.route_leakage = 2.3e-4;
    return spec;
}

RunResult run_bench(Network& network, const BenchSpec& spec, const Technology& technology,
                    ProgressListener listener) {
    if (network.spec().flow.control != FlowControl::handshake)
        throw InputError{"Noxim's figures are those of its router; set network.flow_control to handshake"};
    if ((spec.monitor || spec.buffer_stats) && !network.spec().flow.planes.empty())
        throw InputError{"the monitor and the buffers' statistics cover one plane; leave out network.planes"};
    if (spec.monitor && mesh_width(network.topology()) == 0)
        throw InputError{"the monitor draws only a two-dimensional mesh; leave it out, or use --vcd"};
    if (spec.min_flits > spec.max_flits) {
        throw InputError{fmt::format("the smallest packet has {} flits and the largest {}; swap them",
                                     spec.min_flits, spec.max_flits)};
    }
    if (spec.warmup >= spec.cycles) {
        throw InputError{
            fmt::format("a warm-up of {} cycles leaves nothing of a run of {}; shorten the warm-up",
                        spec.warmup, spec.cycles)};
    }
    return Bench{network, spec, std::move(listener)}.run(technology);
}

}  // namespace weft::noxim

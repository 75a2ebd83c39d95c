#include "platforms/run/cost.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numeric>

#include <weft/energy/energy.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/network.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/soc/platform.hpp"

namespace weft {
namespace {

/// By the flits that left each plane's routers in the whole run.
std::vector<double> plane_shares(Network& network) {
    if (network.spec().flow.planes.size() < 2) return {1};
    std::vector<double> shares;
    for (const Fabric* fabric : network.fabrics()) {
        const FlitCounts counts = fabric->flit_counts();
        shares.push_back(static_cast<double>(
            std::accumulate(counts.by_channel.begin(), counts.by_channel.end(), counts.ejected)));
    }
    const double total = std::max(std::accumulate(shares.begin(), shares.end(), 0.0), 1.0);
    for (double& share : shares) share /= total;
    return shares;
}

}  // namespace

Hardware hardware_of(const RunSpec& spec, const Topology& topology) {
    if (spec.platform.devices.empty())
        return hardware_of(topology, spec.network, std::max<unsigned>(spec.network.first_vcs.size(), 1));
    const Plan plan = plan_platform(spec.platform, spec.network);
    return hardware_of(topology, plan.network, virtual_networks_for(plan));
}

Area area_of(const RunSpec& spec) {
    return area_of(hardware_of(spec, make_topology(spec.network)), technology_of(spec.technology));
}

void add_cost(RunResult& result, Network& network, const Technology& technology) {
    const auto cycles = static_cast<double>(result.measured_cycles);
    Activity activity{cycles * network.period().to_seconds(),
                      {},
                      static_cast<std::uint64_t>(std::llround(result.accepted * result.nodes * cycles)),
                      static_cast<double>(result.delivered) /
                          static_cast<double>(std::max<std::uint64_t>(result.delivered_flits, 1)),
                      plane_shares(network)};
    for (const LinkUse& link : result.links) activity.channel_flits.push_back(link.flits);
    const Hardware hardware = hardware_of(network.topology(), network.spec(), network.virtual_networks());
    result.energy = energy_of(activity, hardware, technology);
    result.area = area_of(hardware, technology);
}

std::string with_prefix(double value, std::string_view unit) {
    constexpr std::array prefixes{"k", "", "m", "u", "n", "p", "f"};
    if (value == 0) return fmt::format("0 {}", unit);
    std::size_t step = 0;
    for (value /= 1000; value < 0.9995 && step + 1 < prefixes.size(); ++step) value *= 1000;
    return fmt::format("{:.3g} {}{}", value, prefixes.at(step), unit);
}

std::string cost_text(const RunResult& result) {
    const Energy& energy = result.energy;
    const std::string each = energy.flits == 0
                                 ? ""
                                 : fmt::format("; {} a flit, or {} without leakage",
                                               with_prefix(energy.joules() / energy.flits, "J"),
                                               with_prefix(energy.dynamic() / energy.flits, "J"));
    return fmt::format("Energy    {} at {}, of which {} leakage{}\nArea      {}\n",
                       with_prefix(energy.joules(), "J"), with_prefix(energy.watts(), "W"),
                       with_prefix(energy.leakage / energy.seconds, "W"), each, area_text(result.area));
}

std::string area_text(const Area& area) {
    return fmt::format("{:.4g} mm2: buffers {:.4g}, crossbars {:.3g}, allocators {:.3g}, links {:.4g}",
                       area.mm2(), area.buffers, area.crossbars, area.allocators, area.links);
}

}  // namespace weft

#include <weft/energy/energy.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace weft {
namespace {

/// Parts of one size are priced together: these hold how many there are, or how often they were used.
struct Tally {
    std::map<Hardware::Ports, double> routers;
    std::map<std::pair<double, double>, double> wires;  ///< By length and bits.
    double crossings = 0;
};

/// Of one plane.
Tally count_parts(const Hardware& hardware) {
    Tally tally;
    for (const Hardware::Ports& ports : hardware.routers) tally.routers[ports] += 1;
    for (const auto* links : {&hardware.channels, &hardware.injections, &hardware.ejections}) {
        for (const Hardware::Link& link : *links) {
            tally.wires[{link.length, link.bits}] += link.has_own_wires ? 1 : 0;
            tally.crossings += link.crossings;
        }
    }
    return tally;
}

/// Divides `total` among the nodes' links. Flits are conserved, so a router's surplus can only have crossed
/// those of its own nodes. The rest is spread evenly.
std::vector<double> flits_by_node(const std::vector<Hardware::Link>& links,
                                  const std::vector<double>& surplus, double total) {
    std::vector<unsigned> nodes(surplus.size());
    for (const Hardware::Link& link : links) ++nodes[link.from];
    std::vector<double> flits;
    flits.reserve(links.size());
    for (const Hardware::Link& link : links)
        flits.push_back(std::max(surplus[link.from], 0.0) / nodes[link.from]);
    // Flits that are dropped or under way can make the surpluses exceed the total.
    const double known = std::accumulate(flits.begin(), flits.end(), 0.0);
    for (double& each : flits)
        each =
            known > total ? each * total / known : each + (total - known) / static_cast<double>(flits.size());
    return flits;
}

Tally count_flits(const Activity& activity, const Hardware& hardware) {
    Tally tally;
    const auto cross = [&](const Hardware::Link& link, double flits) {
        tally.wires[{link.length, link.bits}] += flits * link.phits;
        tally.crossings += flits * link.crossings;
    };
    const auto leave_by = [&](const Hardware::Link& link, double flits) {
        tally.routers[hardware.routers[link.from]] += flits;
        cross(link, flits);
    };
    std::vector<double> surplus(hardware.routers.size());
    for (std::size_t i = 0; i < hardware.channels.size(); ++i) {
        const auto flits = static_cast<double>(activity.channel_flits[i]);
        leave_by(hardware.channels[i], flits);
        surplus[hardware.channels[i].to] += flits;
        surplus[hardware.channels[i].from] -= flits;
    }
    const auto total = static_cast<double>(activity.ejected_flits);
    const std::vector<double> ejected = flits_by_node(hardware.ejections, surplus, total);
    std::ranges::transform(surplus, surplus.begin(), std::negate{});
    const std::vector<double> injected = flits_by_node(hardware.injections, surplus, total);
    for (std::size_t node = 0; node < ejected.size(); ++node) {
        leave_by(hardware.ejections[node], ejected[node]);
        cross(hardware.injections[node], injected[node]);
    }
    return tally;
}

/// Calls `add` with the parts of each size of router in each plane, its tally, and the plane's index.
template <class Add>
void for_each_router(const Hardware& hardware, const Tally& tally, Add add) {
    for (std::size_t plane = 0; plane < hardware.planes.size(); ++plane) {
        for (const auto& [ports, count] : tally.routers)
            add(parts_of(ports, hardware.planes[plane], hardware.spec), count, plane);
    }
}

}  // namespace

Energy energy_of(const Activity& activity, const Hardware& hardware, const Technology& technology) {
    const Tally tally = count_flits(activity, hardware);
    const double bits = hardware.flit_bits();
    const auto visit = [&](double depth) {
        return technology.buffer_write.at(depth, bits) + technology.buffer_read.at(depth, bits);
    };
    Energy energy{.buffers = tally.crossings * visit(hardware.crossing_depth()),
                  .leakage = leakage_of(hardware, technology) * activity.seconds,
                  .seconds = activity.seconds,
                  .flits = static_cast<double>(activity.ejected_flits)};
    for (const auto& [size, phits] : tally.wires)
        energy.links += phits * technology.link.at(size.first, size.second);
    for_each_router(hardware, tally, [&](const RouterParts& parts, double all_flits, std::size_t plane) {
        const double flits = all_flits * activity.plane_shares.at(plane);
        const double heads = flits * activity.heads_per_flit;
        for (const RouterParts::Buffers& buffers : parts.buffers)
            energy.buffers += flits * buffers.visits * visit(buffers.depth);
        energy.crossbars +=
            flits * technology.crossbar.at((parts.switch_inputs + parts.switch_outputs) / 2, bits);
        energy.allocators += (flits * parts.flit_requests + heads * parts.head_requests) * technology.arbiter;
        energy.routing += (parts.routes_each_flit ? flits : heads) * technology.route;
    });
    return energy;
}

double leakage_of(const Hardware& hardware, const Technology& technology) {
    const Tally tally = count_parts(hardware);
    const double bits = hardware.flit_bits();
    double watts = tally.crossings * technology.buffer_leakage.at(hardware.crossing_depth(), bits);
    for (const auto& [size, count] : tally.wires)
        watts += count * technology.link_leakage.at(size.first, size.second);
    watts *= static_cast<double>(hardware.planes.size());
    for_each_router(hardware, tally, [&](const RouterParts& parts, double count, std::size_t /*plane*/) {
        for (const RouterParts::Buffers& buffers : parts.buffers)
            watts += count * buffers.count * technology.buffer_leakage.at(buffers.depth, bits);
        watts += count * (technology.crossbar_leakage.at(parts.switch_inputs * parts.switch_outputs, bits) +
                          parts.requests * technology.arbiter_leakage + technology.route_leakage);
    });
    return watts;
}

Area area_of(const Hardware& hardware, const Technology& technology) {
    constexpr double mm = 1e-3;  // In a micrometre.
    const Tally tally = count_parts(hardware);
    const auto planes = static_cast<double>(hardware.planes.size());
    const double slot = hardware.flit_bits() * technology.bit_area * mm * mm;
    const double port_side = hardware.flit_bits() * technology.crossbar_pitch * mm;
    Area area{.buffers = planes * tally.crossings * hardware.crossing_depth() * slot};
    for (const auto& [size, count] : tally.wires)
        area.links += planes * count * size.first * size.second * technology.link_pitch * mm;
    for_each_router(hardware, tally, [&](const RouterParts& parts, double count, std::size_t /*plane*/) {
        for (const RouterParts::Buffers& buffers : parts.buffers)
            area.buffers += count * buffers.count * buffers.depth * slot;
        area.crossbars += count * parts.switch_inputs * port_side * parts.switch_outputs * port_side;
        area.allocators += count * parts.requests * technology.arbiter_area * mm * mm;
    });
    return area;
}

}  // namespace weft

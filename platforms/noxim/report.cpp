#include "platforms/noxim/report.hpp"

#include <fmt/format.h>

#include <limits>

namespace weft::noxim {

std::string report(const RunResult& result) {
    const NoximFigures& figures = *result.noxim;
    const auto line = [](std::string_view label, double value) {
        return fmt::format("% {}: {:g}\n", label, value);
    };
    const bool any = figures.delay.count() != 0;
    const auto flits = static_cast<double>(figures.flits);
    const double throughput = flits / static_cast<double>(result.measured_cycles);
    return fmt::format("% Total received packets: {}\n% Total received flits: {}\n", figures.delay.count(),
                       figures.flits) +
           line("Received/Ideal flits Ratio", flits / figures.ideal_flits) +
           line("Average wireless utilization", 0) +
           line("Global average delay (cycles)",
                any ? figures.delay.mean() : std::numeric_limits<double>::quiet_NaN()) +
           line("Max delay (cycles)", any ? static_cast<double>(figures.delay.max()) : -1) +
           line("Network throughput (flits/cycle)", throughput) +
           line("Average IP throughput (flits/cycle/IP)", throughput / result.nodes) +
           line("Total energy (J)", figures.dynamic_joules + figures.static_joules) +
           line("\tDynamic energy (J)", figures.dynamic_joules) +
           line("\tStatic energy (J)", figures.static_joules);
}

}  // namespace weft::noxim

#pragma once

#include <vector>

#include <weft/config/settings.hpp>

namespace weft {

/// A figure of some part, known at a few sizes and widths.
struct CostTable {
    struct Point {
        double size;
        double bits;
        double value;
    };

    std::vector<Point> points;

    /// Linear between points and past the last two. Below the first, or with only one, proportional.
    [[nodiscard]] double at(double size, double bits) const;
};

/// What events cost in joules, what parts leak in watts, and their sizes. docs/energy.md gives the sources.
struct Technology {
    // For one virtual channel, by its depth in flits.
    CostTable buffer_write{{{4, 32, 7.62e-13},
                            {4, 64, 1.50e-12},
                            {4, 128, 2.90e-12},
                            {8, 32, 1.03e-12},
                            {8, 64, 2.08e-12},
                            {8, 128, 4.0e-12}}};
    CostTable buffer_read{{{4, 32, 5.34e-13},
                           {4, 64, 1.03e-12},
                           {4, 128, 2.0e-12},
                           {8, 32, 8.26e-13},
                           {8, 64, 1.58e-12},
                           {8, 128, 3.0e-12}}};
    CostTable buffer_leakage{{{1, 1, 6e-7}}};

    CostTable crossbar{{{5, 32, 2.21e-13}, {5, 64, 4.00e-13}, {5, 128, 8.0e-13}}};  ///< By ports.
    CostTable crossbar_leakage{{{1, 1, 2.4e-7}}};                                   ///< By crosspoints.

    // By millimetres.
    CostTable link{{{1, 1, 4.88e-14}}};
    CostTable link_leakage{{{1, 1, 4.80e-7}}};

    // Routing and selection together: for a head, and of a router.
    double route = 1.1e-13;
    double route_leakage = 1.2e-5;

    // For each input of an arbiter: in a decision, and all the time.
    double arbiter = 1e-14;
    double arbiter_leakage = 1.2e-6;

    // In micrometres, and square ones.
    double bit_area = 4.9;
    double arbiter_area = 9.9;
    double crossbar_pitch = 0.22;
    double link_pitch = 0.32;
};

/// The `technology` section of a platform file.
struct TechnologySpec {
    std::string file;
    Technology table;
    std::vector<std::string> given;  ///< The keys that were set, which override the file.
};

Settings technology_settings(TechnologySpec& spec);

/// Reads the file, if there is one. Throws InputError.
Technology technology_of(const TechnologySpec& spec);

}  // namespace weft

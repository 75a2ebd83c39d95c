#pragma once

#include <string>
#include <vector>

#include "platforms/noxim/config.hpp"

namespace weft::noxim {

/// A command line, divided into Noxim's flags, which have one dash, and the rest.
struct Flags {
    /// Throws InputError.
    explicit Flags(const std::vector<std::string>& arguments);

    /// What the flags set, by key. Those that Noxim's files lack are config, power, seed, hotspots and
    /// locality.
    std::map<std::string, Config::Value> values;
    std::vector<std::string> rest;
};

std::string flags_help();

}  // namespace weft::noxim

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <weft/energy/technology.hpp>

namespace weft::noxim {

/// What Noxim's files and flags say, by the names of its keys. Each function throws InputError.
struct Config {
    struct Value {
        std::string text;
        std::string place;  ///< Such as "config.yaml:14: buffer_depth", or "-buffer".
    };

    /// An `Energy` map. Routing costs depend on keys that a later flag may change.
    struct Power {
        Technology technology;
        using Costs = std::map<std::string, std::pair<double, double>>;  ///< Watts and joules, by name.
        Costs routing;
        Costs selection;
    };

    std::map<std::string, Value> values;
    std::string folder;  ///< Of the configuration file.
    std::optional<Power> power;

    /// Every key has the value of Noxim's default configuration, which covers those that old files lack.
    Config();

    /// Returns a line for each unknown key, up to as many as there are known ones.
    std::vector<std::string> read(const std::string& path);
    void read_power(const std::string& path);
};

}  // namespace weft::noxim

#pragma once

#include <string>
#include <utility>
#include <vector>

#include <weft/config/settings.hpp>

namespace weft {

using Arguments = std::vector<std::string>;

/// An option without a value, and its help.
using Switches = std::vector<std::pair<std::string, std::string>>;

/// One command's arguments. Each of `settings` that has an option name is an option.
class CommandLine {
public:
    /// Throws InputError.
    CommandLine(const Arguments& arguments, Settings settings, const std::string& usage,
                const Switches& switches = {});

    /// Assigns the options to their settings, from left to right.
    void apply() const;

    /// Prints the help if that was asked for, and returns whether it was.
    [[nodiscard]] bool print_help() const;

    [[nodiscard]] bool json() const { return json_; }
    [[nodiscard]] bool has(const std::string& name) const {
        return std::ranges::count(switched_on_, name) != 0;
    }
    [[nodiscard]] const Arguments& operands() const { return operands_; }

private:
    Settings settings_;
    std::vector<std::pair<std::string, std::string>> options_;
    Arguments operands_;
    Arguments switched_on_;
    std::string help_;
    bool json_ = false;
};

}  // namespace weft

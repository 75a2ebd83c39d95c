#include "platforms/cli/command_line.hpp"

#include <fmt/format.h>

#include <boost/program_options.hpp>
#include <sstream>

#include <weft/core/error.hpp>

namespace weft {
namespace {

namespace po = boost::program_options;

po::options_description describe(const Settings& settings, const Switches& switches) {
    constexpr unsigned width = 100;
    po::options_description options{"Options", width};
    for (const Setting& setting : settings.all()) {
        if (setting.option.empty()) continue;
        const std::string usual = setting.field.show();
        const std::string help = fmt::format("{} Takes {}{}.", setting.help, setting.field.takes,
                                             usual.empty() ? "" : "; default " + usual);
        options.add_options()(setting.option.c_str(), po::value<std::string>()->value_name("VALUE"),
                              help.c_str());
    }
    if (!settings.all().empty()) {
        options.add_options()("set", po::value<std::string>()->value_name("KEY=VALUE"),
                              "Any setting, by its key; `weft list` shows them. Repeatable.");
    }
    for (const auto& [name, help] : switches) options.add_options()(name.c_str(), help.c_str());
    options.add_options()("json", "Prints one JSON document in place of the text.")("help,h",
                                                                                    "Prints this help.");
    return options;
}

std::vector<po::option> parse(const Arguments& arguments, const po::options_description& options) {
    try {
        constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
        return po::command_line_parser{arguments}.options(options).style(style).run().options;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> known;
        for (const auto& option : options.options()) known.push_back("--" + option->long_name());
        const std::string name = split(error.get_option_name(), "=").front();
        throw InputError{fmt::format("unknown option {}; the nearest is {}", name, nearest(name, known))};
    } catch (const po::error& error) {
        throw InputError{fmt::format("{}; see --help", error.what())};
    }
}

}  // namespace

CommandLine::CommandLine(const Arguments& arguments, Settings settings, const std::string& usage,
                         const Switches& switches)
    : settings_{std::move(settings)} {
    const po::options_description description = describe(settings_, switches);
    for (const po::option& option : parse(arguments, description)) {
        if (option.position_key >= 0) {
            operands_.push_back(option.value.front());
        } else if (option.string_key == "json") {
            json_ = true;
        } else if (option.string_key == "help") {
            std::ostringstream text;
            text << usage << "\n\n" << description;
            help_ = text.str();
        } else if (option.value.empty()) {
            switched_on_.push_back(option.string_key);
        } else {
            options_.emplace_back(option.string_key, option.value.front());
        }
    }
}

void CommandLine::apply() const {
    for (const auto& option : options_) {
        const std::string& value = option.second;
        if (option.first != "set") {
            const auto setting = std::ranges::find(settings_.all(), option.first, &Setting::option);
            at_place("--" + option.first, [&] { setting->field.assign(value); });
            continue;
        }
        // A device's name may have an equals sign too.
        const std::size_t name_end = value.starts_with("devices.") ? value.find('.', value.find('.') + 1) : 0;
        const std::size_t equals = value.find('=', name_end == std::string::npos ? 0 : name_end);
        if (equals == std::string::npos) {
            throw InputError{fmt::format("--set {}: write KEY=VALUE, as in --set network.vcs=2", value)};
        }
        at_place("--set", [&] {
            settings_.assign(trimmed(value.substr(0, equals)), trimmed(value.substr(equals + 1)));
        });
    }
}

bool CommandLine::print_help() const {
    fmt::print("{}", help_);
    return !help_.empty();
}

}  // namespace weft

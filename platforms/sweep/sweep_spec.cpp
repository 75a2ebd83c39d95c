#include "platforms/sweep/sweep_spec.hpp"

#include <set>

#include <weft/core/error.hpp>

#include "platforms/run/platform_yaml.hpp"

namespace weft {
namespace {

constexpr std::size_t most_rates = 200;
constexpr std::size_t most_curves = 12;

void add_rates(std::vector<double>& rates, const std::string& text) {
    for (const std::string& item : split(text, ",")) {
        const double rate = parse_real(item, TrafficSpec::least_rate, 1);
        if (std::ranges::count(rates, rate) == 0) rates.push_back(rate);
        if (rates.size() > most_rates)
            throw InputError{fmt::format("more than the limit of {} rates", most_rates)};
    }
}

Assignments alternatives_in(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw InputError{"write KEY=A,B, as in --compare routing=dor,valiant"};
    const std::string key = key_for(trimmed(text.substr(0, equals)));
    if (lower_case(key) == "traffic.rate") throw InputError{"a sweep varies the rate itself; give --rates"};
    const std::string values = text.substr(equals + 1);
    Assignments alternatives;
    for (const std::string& value : split(values, values.find(';') == std::string::npos ? "," : ";"))
        alternatives.push_back({key, value, "--compare"});
    return alternatives;
}

std::string joined(const std::string& name, const std::string& more) {
    return name.empty() ? more : fmt::format("{}, {}", name, more);
}

struct Variant {
    std::string name;
    RunSpec spec;
    bool may_be_cut = false;  ///< Whether a comma seems to have split one of its values.
};

/// Only the last value for a setting acts, so the curves' names would mislead.
void refuse_second_values(const SweepSpec& spec) {
    std::set<std::string> compared;
    for (const Assignments& alternatives : spec.comparisons) {
        const std::string& key = alternatives.front().key;
        if (!compared.insert(lower_case(key)).second)
            throw InputError{fmt::format("--compare: {} is compared twice; list all its values in one", key)};
    }
    for (const Assignment& option : spec.options) {
        if (compared.contains(lower_case(option.key)))
            throw InputError{
                fmt::format("--compare: {} is set by an option too; leave out either", option.key)};
    }
}

/// As fattree:4,2 falls into "fattree:4" and "2".
bool seems_cut(const Assignments& alternatives, std::size_t index) {
    return index + 1 < alternatives.size() && alternatives[index].value.find(':') != std::string::npos &&
           alternatives[index + 1].value.find_first_of("0123456789") == 0;
}

InputError fault_of(const Variant& variant, std::string cause) {
    // The cause may open with a part of the name, as with "topology mesh:0".
    const std::size_t colon = cause.find(": ");
    if (colon != std::string::npos && variant.name.find(cause.substr(0, colon)) != std::string::npos)
        cause.erase(0, colon + 2);
    const std::string_view remedy =
        "\nWhere values have commas, separate them with ; as in --compare 'topology=mesh:4x4;fattree:4,2'";
    return InputError{fmt::format("{}: {}{}", variant.name, cause, variant.may_be_cut ? remedy : "")};
}

Curve curve_of(const Variant& variant, const std::vector<double>& rates) {
    const RunSpec& run = variant.spec;
    if (variant.name.empty()) {
        const std::string traffic = run.graph.file.empty() ? run.traffic.pattern : run.graph.file;
        return {joined(run.network.topology, traffic), run, rates};
    }
    try {
        return {variant.name, run, rates};
    } catch (const InputError& error) {
        throw fault_of(variant, error.what());
    }
}

Variant read_variant(const std::string& file) {
    Variant variant{file, {}};
    RunSpec& spec = variant.spec;
    read_platform_file(file, spec);
    if (!spec.platform.devices.empty()) {
        fmt::print(stderr,
                   "weft: {}: a sweep loads its network with synthetic traffic, in place of its devices\n",
                   file);
        spec.platform = {};
    }
    make_paths_absolute(spec, std::filesystem::current_path());
    return variant;
}

}  // namespace

Settings sweep_settings(SweepSpec& spec) {
    const auto nothing = [] { return std::string{}; };
    const Field rates{"loads in flits per node per cycle, such as 0.1,0.2",
                      [&spec](const std::string& text) { add_rates(spec.rates, text); }, nothing};
    const Field compare{
        "KEY=A,B, or KEY=A;B where the values have commas",
        [&spec](const std::string& text) { spec.comparisons.push_back(alternatives_in(text)); }, nothing};
    Settings settings{
        {"sweep.rates", "rates", rates, "The points of the curve; by default the sweep chooses them."},
        {"sweep.compare", "compare", compare,
         "Gives a curve for each value of an option or a setting. Repeatable."},
        {"sweep.csv", "csv", field::path(spec.csv, "a file"), "Writes the points as CSV."},
        {"sweep.svg", "svg", field::path(spec.svg, "a file"), "Draws the curves as SVG."}};
    settings += workers_settings(spec.workers);
    const Settings of_a_run = recording_settings(spec.scratch, spec.options);
    for (const Setting& setting : of_a_run.all()) {
        settings += {setting.option == "rate" ? Setting{setting.key, "rate", rates, "The same as --rates."}
                                              : setting};
    }
    return settings;
}

std::vector<Curve> curves_of(const std::vector<std::string>& files, const SweepSpec& spec) {
    refuse_second_values(spec);
    const std::filesystem::path here = std::filesystem::current_path();
    std::size_t count = 1;
    const auto multiply = [&](std::size_t factor) {
        count *= std::max<std::size_t>(factor, 1);
        if (count > most_curves)
            throw InputError{fmt::format(
                "more than the limit of {} curves; compare fewer, or use weft explore", most_curves)};
    };
    multiply(files.size());
    for (const Assignments& alternatives : spec.comparisons) multiply(alternatives.size());

    std::vector<Variant> variants(files.empty() ? 1 : 0);
    for (const std::string& file : files) variants.push_back(read_variant(file));
    for (Variant& variant : variants) assign(spec.options, here, variant.spec);
    for (const Assignments& alternatives : spec.comparisons) {
        for (const Variant& variant : std::exchange(variants, {})) {
            for (std::size_t i = 0; i < alternatives.size(); ++i) {
                const Assignment& each = alternatives[i];
                const std::string label = fmt::format("{} {}", split(each.key, ".").back(), each.value);
                variants.push_back({joined(variant.name, label), variant.spec,
                                    variant.may_be_cut || seems_cut(alternatives, i)});
                assign({each}, here, variants.back().spec);
            }
        }
    }
    std::vector<Curve> curves;
    curves.reserve(variants.size());
    for (const Variant& variant : variants) curves.push_back(curve_of(variant, spec.rates));
    return curves;
}

}  // namespace weft

#include <weft/energy/technology.hpp>

#include <fmt/format.h>

#include <map>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>

namespace weft {
namespace {

double interpolated(const std::map<double, double>& curve, double x) {
    auto above = curve.lower_bound(x);
    if (above == curve.end()) --above;
    if (above == curve.begin()) return above->second * x / above->first;
    const auto below = std::prev(above);
    const double slope = (above->second - below->second) / (above->first - below->first);
    return std::max(0.0, below->second + slope * (x - below->first));
}

Field table_field(CostTable& table, const std::string& size, const std::string& unit) {
    const std::string form = fmt::format("{}:BITS:{}", size, unit);
    const auto assign = [&table, form](const std::string& text) {
        std::vector<CostTable::Point> points;
        for (const std::string& point : split(text, ",")) {
            const auto parts = split(point, ":");
            if (parts.size() != 3) throw InputError{fmt::format("\"{}\" is not {}", point, form)};
            points.push_back({parse_real(parts[0], 1e-6, 1e9), parse_real(parts[1], 1, 1e9),
                              parse_real(parts[2], 0, 1e3)});
        }
        table.points = std::move(points);
    };
    const auto show = [&table] {
        std::string text;
        for (const auto& [x, bits, value] : table.points)
            text += fmt::format("{}{}:{}:{}", text.empty() ? "" : ",", x, bits, value);
        return text;
    };
    return {"a list of " + form, assign, show};
}

Settings table_settings(Technology& technology) {
    return {
        {"technology.buffer_write", "", table_field(technology.buffer_write, "FLITS", "JOULES"),
         "Writing a flit into a buffer."},
        {"technology.buffer_read", "", table_field(technology.buffer_read, "FLITS", "JOULES"),
         "Reading a flit from a buffer."},
        {"technology.buffer_leakage", "", table_field(technology.buffer_leakage, "FLITS", "WATTS"),
         "Leakage of one virtual channel's buffer."},
        {"technology.crossbar", "", table_field(technology.crossbar, "PORTS", "JOULES"),
         "A flit crossing a switch."},
        {"technology.crossbar_leakage", "", table_field(technology.crossbar_leakage, "CROSSPOINTS", "WATTS"),
         "Leakage of a switch."},
        {"technology.link", "", table_field(technology.link, "MM", "JOULES"), "A flit crossing a link."},
        {"technology.link_leakage", "", table_field(technology.link_leakage, "MM", "WATTS"),
         "Leakage of a link."},
        {"technology.route", "", field::real(technology.route, 0, 1, "joules"),
         "Routing a head and selecting its output."},
        {"technology.route_leakage", "", field::real(technology.route_leakage, 0, 1000, "watts"),
         "Leakage of a router's routing and selection."},
        {"technology.arbiter", "", field::real(technology.arbiter, 0, 1, "joules"),
         "An arbiter's decision, for each of its inputs."},
        {"technology.arbiter_leakage", "", field::real(technology.arbiter_leakage, 0, 1000, "watts"),
         "Leakage of an arbiter, for each of its inputs."},
        {"technology.bit_area", "", field::real(technology.bit_area, 0, 1e6, "square micrometres"),
         "Area of one bit of a buffer."},
        {"technology.arbiter_area", "", field::real(technology.arbiter_area, 0, 1e6, "square micrometres"),
         "Area of an arbiter, for each of its inputs."},
        {"technology.crossbar_pitch", "", field::real(technology.crossbar_pitch, 0, 1000, "micrometres"),
         "From one wire of a switch to the next."},
        {"technology.link_pitch", "", field::real(technology.link_pitch, 0, 1000, "micrometres"),
         "From one wire of a link to the next."},
    };
}

}  // namespace

double CostTable::at(double size, double bits) const {
    if (points.empty()) return 0;
    std::map<double, std::map<double, double>> widths_by_size;
    for (const Point& point : points) widths_by_size[point.size][point.bits] = point.value;
    std::map<double, double> by_size;
    for (const auto& [each, widths] : widths_by_size) by_size[each] = interpolated(widths, bits);
    return interpolated(by_size, size);
}

Settings technology_settings(TechnologySpec& spec) {
    Settings settings{
        {"technology.file", "technology", field::path(spec.file, "a YAML file"),
         "Figures for energy and area, with the other keys of this section. Those set here override it."}};
    const Settings table = table_settings(spec.table);
    for (Setting setting : table.all()) {
        setting.field.assign = [&spec, key = setting.key,
                                assign = setting.field.assign](const std::string& text) {
            assign(text);
            spec.given.push_back(key);
        };
        settings += {setting};
    }
    return settings;
}

Technology technology_of(const TechnologySpec& spec) {
    Technology technology = spec.table;
    if (spec.file.empty()) return technology;
    const Settings settings = table_settings(technology);
    const std::string text = read_text_file(spec.file);
    if (trimmed(text).empty()) throw InputError{spec.file + ": is empty; give it figures, or leave it out"};
    apply_yaml(settings, text, spec.file, "technology");
    Technology overrides = spec.table;
    const Settings given = table_settings(overrides);
    for (const Setting& setting : given.all()) {
        if (std::ranges::count(spec.given, setting.key) != 0)
            settings.assign(setting.key, setting.field.show());
    }
    return technology;
}

}  // namespace weft

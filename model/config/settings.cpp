#include <weft/config/settings.hpp>

#include <fmt/format.h>

#include <cmath>

#include <weft/core/error.hpp>

namespace weft {

Settings& Settings::operator+=(const Settings& more) {
    all_.insert(all_.end(), more.all_.begin(), more.all_.end());
    return *this;
}

void Settings::assign(const std::string& key, const std::string& value) const {
    std::vector<std::string> keys;
    const std::string wanted = lower_case(key);
    for (const Setting& setting : all_) {
        if (setting.key == wanted) return at_place(setting.key, [&] { setting.field.assign(value); });
        keys.push_back(setting.key);
    }
    throw InputError{fmt::format("unknown key \"{}\"; the nearest is \"{}\"", key, nearest(key, keys))};
}

void Settings::validate() const {
    for (const Setting& setting : all_) {
        const std::string value = setting.field.show();
        if (!value.empty()) at_place(setting.key, [&] { setting.field.assign(value); });
    }
}

namespace field {
namespace {

template <class Number>
Field quantity(Number& value, Dimension dimension, double least, double most) {
    const auto range = format_quantity(least, dimension) + " to " + format_quantity(most, dimension);
    const auto assign = [=, &value](const std::string& text) {
        const double number = parse_quantity(text, dimension);
        if (number < least || number > most)
            throw InputError{fmt::format("\"{}\" is outside {}", text, range)};
        if (static_cast<Number>(number) != number) {
            throw InputError{fmt::format("\"{}\" is not a whole number of bytes", text)};
        }
        value = static_cast<Number>(number);
    };
    return {range, assign, [=, &value] { return format_quantity(value, dimension); }};
}

}  // namespace

Field integer(std::optional<std::uint64_t>& value, std::uint64_t least, std::uint64_t most,
              const std::string& unit) {
    return {fmt::format("{} to {}{}{}", least, most, unit.empty() ? "" : " ", unit),
            [=, &value](const std::string& text) { value = parse_integer(text, least, most); },
            [&value] { return value ? std::to_string(*value) : std::string{}; }};
}

Field flag(bool& value) {
    Field field = choice(value, {{"true", true},
                                 {"false", false},
                                 {"yes", true},
                                 {"no", false},
                                 {"on", true},
                                 {"off", false},
                                 {"1", true},
                                 {"0", false}});
    field.takes = "true, false";
    return field;
}

Field real(double& value, double least, double most, const std::string& unit) {
    return {fmt::format("{} to {}{}{}", least, most, unit.empty() ? "" : " ", unit),
            [=, &value](const std::string& text) { value = parse_real(text, least, most); },
            [&value] { return fmt::to_string(value); }};
}

Field text(std::string& value, std::string takes) {
    const auto assign = [&value, takes](const std::string& text) {
        if (text.empty()) throw InputError{"has no value; give " + takes};
        value = text;
    };
    return {std::move(takes), assign, [&value] { return value; }};
}

Field frequency(double& hertz, double least, double most) {
    return quantity(hertz, Dimension::frequency, least, most);
}

Field bytes(unsigned& bytes, unsigned least, unsigned most) {
    return quantity(bytes, Dimension::size, least, most);
}

}  // namespace field
}  // namespace weft

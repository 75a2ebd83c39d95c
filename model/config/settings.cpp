#include <weft/config/settings.hpp>

#include <fmt/format.h>

#include <cmath>

#include <weft/core/error.hpp>

namespace weft {

Settings& Settings::operator+=(Settings more) {
    std::ranges::move(more.all_, std::back_inserter(all_));
    return *this;
}

void Settings::assign(const std::string& key, const std::string& value) const {
    std::vector<std::string> keys;
    const std::string wanted = lower_case(key);
    for (const Setting& setting : all_) {
        if (setting.key == wanted) return at_place(setting.key, [&] { setting.field.assign(value); });
        if (setting.field.assign_below && wanted.starts_with(setting.key + ".")) {
            return setting.field.assign_below(key.substr(setting.key.size() + 1), value, {});
        }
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

std::vector<Setting> Settings::changed_from(const Settings& usual, std::string_view always) const {
    std::vector<Setting> changed;
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (all_[i].field.show() != usual.all_[i].field.show() || all_[i].key == always)
            changed.push_back(all_[i]);
    }
    return changed;
}

namespace field {
namespace {

/// Digits may come in groups, as in 0x8000_0000.
std::string ungrouped(std::string text) {
    std::erase(text, '_');
    return text;
}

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
    const auto show = [=, &value] {
        return value == 0 && least > 0 && dimension != Dimension::size && dimension != Dimension::frequency
                   ? std::string{}
                   : format_quantity(value, dimension);
    };
    return {range, assign, show, Form::quantity};
}

}  // namespace

Field integer(std::optional<std::uint64_t>& value, std::uint64_t least, std::uint64_t most,
              const std::string& unit) {
    return {fmt::format("{} to {}{}{}", least, most, unit.empty() ? "" : " ", unit),
            [=, &value](const std::string& text) { value = parse_integer(text, least, most); },
            [&value] { return value ? std::to_string(*value) : std::string{}; }, Form::whole};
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
    field.form = Form::flag;
    return field;
}

Field real(double& value, double least, double most, const std::string& unit) {
    return {fmt::format("{} to {}{}{}", least, most, unit.empty() ? "" : " ", unit),
            [=, &value](const std::string& text) { value = parse_real(text, least, most); },
            [&value] { return fmt::to_string(value); }, Form::real};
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

Field time(double& seconds, double least, double most) {
    return quantity(seconds, Dimension::time, least, most);
}

Field bandwidth(double& bytes_per_second, double least, double most) {
    return quantity(bytes_per_second, Dimension::bandwidth, least, most);
}

Field size(std::uint64_t& bytes, std::uint64_t least) {
    constexpr std::uint64_t most = std::uint64_t{1} << 63U;
    const Field with_unit = quantity(bytes, Dimension::size, static_cast<double>(least), 0x1p63);
    const auto assign = [=, &bytes](const std::string& text) {
        const bool is_bare =
            lower_case(text).starts_with("0x") || text.find_first_not_of("0123456789") == std::string::npos;
        if (!is_bare) return with_unit.assign(text);
        bytes = parse_integer(ungrouped(text), least, most);
    };
    return {"a size, such as 64 MiB or 0x1000", assign,
            [=, &bytes] { return bytes < least ? "" : with_unit.show(); }};
}

Field address(std::uint64_t& value) {
    Field field = integer(value, 0, std::numeric_limits<std::uint64_t>::max());
    field.takes = "an address";
    field.assign = [assign = field.assign](const std::string& text) { assign(ungrouped(text)); };
    field.show = [&value] { return fmt::format("{:#x}", value); };
    return field;
}

Field path(std::string& value, std::string takes) {
    Field field = text(value, std::move(takes));
    field.form = Form::path;
    return field;
}

}  // namespace field
}  // namespace weft

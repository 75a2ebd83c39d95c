#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <weft/config/units.hpp>
#include <weft/core/text.hpp>

namespace weft {

/// The look of a field's values, for a schema. A path in a file is relative to that file.
enum class Form { text, path, whole, real, flag, choice, quantity };

/// A field of a spec as text: what it takes, and how to set and read it.
struct Field {
    std::string takes;
    std::function<void(const std::string&)> assign;  ///< Throws InputError.
    std::function<std::string()> show;               ///< Empty where the field is unset.
    Form form = Form::text;

    /// For a section whose keys are not known beforehand: takes each key below it, as written. The place is
    /// such as "soc.yaml:14", or empty for an option.
    std::function<void(const std::string& key, const std::string& value, const std::string& place)>
        assign_below{};
};

/// The one declaration of a setting. Options, file keys, `weft list` and the reference come from it.
struct Setting {
    std::string key;     ///< Its place in a platform file, such as "network.vcs".
    std::string option;  ///< Its command-line option without the dashes, if it has one.
    Field field;
    std::string help;
};

/// Settings bound to the fields of specs, which must outlive them.
class Settings {
public:
    Settings(std::initializer_list<Setting> settings) : all_{settings} {}

    Settings& operator+=(Settings more);
    [[nodiscard]] const std::vector<Setting>& all() const { return all_; }

    /// Throws InputError, which names the key, or the nearest known one.
    void assign(const std::string& key, const std::string& value) const;

    /// Holds fields that were filled in directly to the same limits as text.
    void validate() const;

    /// Those whose values differ from `usual`, the same settings of another spec, and the one named `always`.
    [[nodiscard]] std::vector<Setting> changed_from(const Settings& usual,
                                                    std::string_view always = {}) const;

private:
    std::vector<Setting> all_;
};

namespace field {

template <class Integer>
Field integer(Integer& value, std::uint64_t least, std::uint64_t most, const std::string& unit = {}) {
    return {std::to_string(least) + " to " + std::to_string(most) + (unit.empty() ? "" : " " + unit),
            [=, &value](const std::string& text) {
                value = static_cast<Integer>(parse_integer(text, least, most));
            },
            [&value] { return std::to_string(value); }, Form::whole};
}

Field integer(std::optional<std::uint64_t>& value, std::uint64_t least, std::uint64_t most,
              const std::string& unit = {});

template <class Enum>
Field choice(Enum& value, std::vector<std::pair<std::string, Enum>> choices) {
    std::string takes;
    for (const auto& each : choices) takes.append(takes.empty() ? "" : ", ").append(each.first);
    // Shared, as fields are copied far more often than they are used.
    const auto all = std::make_shared<const decltype(choices)>(std::move(choices));
    return {std::move(takes),
            [all, &value](const std::string& text) {
                std::vector<std::string> names;
                for (const auto& each : *all) names.push_back(each.first);
                value = (*all)[index_of_name(text, names, "value")].second;
            },
            [all, &value] {
                const auto matches = [&](const auto& each) { return each.second == value; };
                const auto found = std::find_if(all->begin(), all->end(), matches);
                return found == all->end() ? "?" : found->first;
            },
            Form::choice};
}

Field flag(bool& value);
Field real(double& value, double least, double most, const std::string& unit = {});
Field text(std::string& value, std::string takes);
Field frequency(double& hertz, double least, double most);
Field bytes(unsigned& bytes, unsigned least, unsigned most);

/// In these three, 0 counts as unset if `least` is more.
Field time(double& seconds, double least, double most);
Field bandwidth(double& bytes_per_second, double least = 1, double most = 1e15);
Field size(std::uint64_t& bytes, std::uint64_t least = 1);  ///< Takes a bare number of bytes too.

Field address(std::uint64_t& value);
Field path(std::string& value, std::string takes);

}  // namespace field
}  // namespace weft

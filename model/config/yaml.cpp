#include <weft/config/yaml.hpp>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include <weft/core/error.hpp>

namespace weft {
namespace {

/// Within braces a comma ends a value, so the 2 of `{topology: fattree:4,2}` arrives as a key.
void refuse_cut_value(const YAML::Node& map, const YAML::Node& key, const YAML::Node& value,
                      const std::string& where) {
    const std::string& text = key.Scalar();
    if (map.Style() != YAML::EmitterStyle::Flow || !value.IsNull() || text.find_first_of("0123456789") != 0)
        return;
    throw InputError{fmt::format(
        "{}: a comma cuts \"{}\" off the value before it; put that whole value in quotes", where, text)};
}

class Reader {
public:
    Reader(const Settings& settings, const std::string& origin) : settings_{settings}, origin_{origin} {}

    void read_map(const YAML::Node& map, const std::string& section) {
        for (const auto& entry : map) {
            const std::string key = (section.empty() ? "" : section + ".") + lower_case(entry.first.Scalar());
            const std::string where = yaml_place(origin_, entry.first);
            refuse_cut_value(map, entry.first, entry.second, where);
            if (!seen_.insert(key).second)
                throw InputError{where + ": " + key + " is given twice; remove one"};
            if (const Field* open = open_section(key);
                open != nullptr && !entry.second.IsScalar() && !entry.second.IsSequence()) {
                read_open(*open, entry.second, {}, open_depth);
            } else if (!is_section(key)) {
                // An unknown key is the fault, whatever the shape of its value.
                at_place(where,
                         [&] { settings_.assign(key, is_known(key) ? yaml_value(entry.second) : ""); });
            } else if (entry.second.IsMap() || entry.second.IsNull()) {
                read_map(entry.second, key);
            } else {
                throw InputError{where + ": " + key + " is a section; give it lines of the form key: value"};
            }
        }
    }

private:
    static constexpr unsigned open_depth = 3;

    [[nodiscard]] const Field* open_section(const std::string& key) const {
        const auto found = std::ranges::find(settings_.all(), key, &Setting::key);
        return found != settings_.all().end() && found->field.assign_below ? &found->field : nullptr;
    }

    /// A map is announced by its key and a dot, before its own entries.
    void read_open(const Field& field, const YAML::Node& map, const std::string& prefix, unsigned depth) {
        std::set<std::string> seen;
        for (const auto& entry : map) {
            const std::string key = prefix + entry.first.Scalar();
            const std::string where = yaml_place(origin_, entry.first);
            refuse_cut_value(map, entry.first, entry.second, where);
            at_place(where, [&] {
                if (!seen.insert(lower_case(key)).second)
                    throw InputError{key + " is given twice; remove one"};
                if (entry.second.IsMap() && depth == 1)
                    throw InputError{key + " takes a value, not a section"};
                if (entry.second.IsMap()) return field.assign_below(key + ".", {}, where);
                field.assign_below(key, yaml_value(entry.second), where);
            });
            if (entry.second.IsMap()) read_open(field, entry.second, key + ".", depth - 1);
        }
    }

    [[nodiscard]] bool is_known(const std::string& key) const {
        return std::ranges::any_of(settings_.all(), [&](const Setting& each) {
            return each.key == key || (each.field.assign_below && key.starts_with(each.key + "."));
        });
    }

    [[nodiscard]] bool is_section(const std::string& key) const {
        return std::ranges::any_of(settings_.all(),
                                   [&](auto& each) { return each.key.starts_with(key + "."); });
    }

    const Settings& settings_;
    const std::string& origin_;
    std::set<std::string> seen_;
};

}  // namespace

void apply_yaml(const Settings& settings, const std::string& text, const std::string& origin,
                const std::string& section) {
    Reader reader{settings, origin};
    for_each_yaml_map(text, origin, [&](const YAML::Node& map) { reader.read_map(map, section); });
}

void apply_yaml_map(const Settings& settings, const YAML::Node& map, const std::string& origin) {
    Reader{settings, origin}.read_map(map, {});
}

std::string write_yaml(const std::vector<std::pair<std::string, std::string>>& values) {
    const YAML::Node document{YAML::NodeType::Map};
    for (const auto& [key, value] : values) {
        YAML::Node node = document;
        for (const std::string& step : split(key, ".")) node.reset(node[step]);
        node = value;
    }
    return YAML::Dump(document) + "\n";
}

std::string yaml_value(const YAML::Node& node) {
    if (!node.IsSequence() && !node.IsMap()) return node.Scalar();
    const auto plain = [](const YAML::Node& item) {
        if (!item.IsScalar()) throw InputError{"a list may hold only plain values"};
        return item.Scalar();
    };
    std::string items;
    for (const auto& item : node) {
        items += items.empty() ? "" : ",";
        items += node.IsMap() ? fmt::format("{}:{}", plain(item.first), plain(item.second)) : plain(item);
    }
    return items;
}

}  // namespace weft

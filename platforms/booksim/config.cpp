#include "platforms/booksim/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <limits>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft::booksim {
namespace {

std::string nearest_key(const std::string& name) {
    std::vector<std::string> names;
    for (const Key& key : keys()) names.emplace_back(key.name);
    return nearest(name, names);
}

/// Names match in any letter case, and numbers in any spelling.
bool same_value(const std::string& left, const std::string& right) {
    const auto number = [](const std::string& text) {
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        return !text.empty() && *end == '\0' ? value : std::numeric_limits<double>::quiet_NaN();
    };
    return lower_case(left) == lower_case(right) || number(left) == number(right);
}

}  // namespace

Config::Config(const std::vector<Statement>& statements, UnknownKeys unknown) {
    for (const Key& key : keys()) {
        const std::string name{key.name};
        entries_[name] = {{name, std::string{key.fallback}, "by default"}, statements.size(), {}};
    }
    for (std::size_t order = 0; order < statements.size(); ++order) {
        const Statement& statement = statements[order];
        entries_[statement.key] = {statement, order, find_key(statement.key) != nullptr ? "" : "unknown key"};
    }
    std::vector<std::string> ignored;
    std::vector<std::string> unwritten;
    for (auto& [name, entry] : entries_) {
        const Key* const key = find_key(name);
        if (key == nullptr) {
            if (unknown == UnknownKeys::refuse) continue;
            entry.refusal.clear();
            ignored.push_back(name);
        } else if (key->use == Use::fixed) {
            require_default(name);
        } else if (key->use == Use::output && !is_default(name)) {
            unwritten.push_back(name);
        }
    }
    if (!ignored.empty()) note(fmt::format("ignored {}", fmt::join(ignored, ", ")));
    if (!unwritten.empty()) note(fmt::format("nothing is written for {}", fmt::join(unwritten, ", ")));
}

void Config::for_each_class(std::size_t classes, const std::function<void(std::size_t)>& reader) {
    for (class_ = 0; class_ < classes; ++class_) reader(class_);
    class_ = 0;
}

void Config::read(const std::string& key, const std::function<void(const std::string&)>& reader) {
    const std::string& value = entries_.at(key).statement.value;
    try {
        const auto items = find_key(key)->form == Form::per_class ? items_of(value) : std::vector{value};
        reader(items[std::min(class_, items.size() - 1)]);
    } catch (const InputError& error) {
        refuse(key, error.what());
    }
}

std::uint64_t Config::integer(const std::string& key, std::uint64_t least, std::uint64_t most) {
    std::uint64_t value = least;
    read(key, [&](const std::string& text) { value = parse_integer(text, least, most); });
    return value;
}

double Config::real(const std::string& key, double least, double most) {
    double value = least;
    read(key, [&](const std::string& text) { value = parse_real(text, least, most); });
    return value;
}

std::string Config::choice(const std::string& key, const std::vector<std::string>& supported) {
    std::string value = supported.front();
    read(key, [&](const std::string& text) { value = supported_name(text, supported); });
    return value;
}

std::uint64_t Config::seed(const std::string& key) {
    std::uint64_t value = 0;
    read(key, [&](const std::string& text) { value = parse_seed(text); });
    return value;
}

bool Config::is(const std::string& key, const std::string& value) {
    bool same = false;
    read(key, [&](const std::string& text) { same = same_value(text, value); });
    return same;
}

bool Config::is_default(const std::string& key) {
    return is(key, std::string{find_key(key)->fallback});
}

void Config::require_default(const std::string& key) {
    const std::string fallback{find_key(key)->fallback};
    if (!is_default(key))
        refuse(key, fallback.empty() ? "not supported; remove it" : "not supported; use " + fallback);
}

void Config::refuse(const std::string& key, const std::string& reason) {
    if (!refused(key)) entries_.at(key).refusal = reason;
}

std::string Config::describe(const Entry& entry) {
    const auto& [key, value, place, folder] = entry.statement;
    if (find_key(key) != nullptr) return fmt::format("{}: {} = {}: {}", place, key, value, entry.refusal);
    return fmt::format("{}: {} \"{}\"; the nearest is \"{}\"", place, entry.refusal, key, nearest_key(key));
}

void Config::throw_refusals() const {
    constexpr std::size_t most_listed = 200;  // more than BookSim has keys
    std::multimap<std::size_t, const Entry*> refusals;
    for (const auto& [key, entry] : entries_) {
        if (!entry.refusal.empty()) refusals.emplace(entry.order, &entry);
    }
    if (refusals.empty()) return;
    const bool has_unknown = std::ranges::any_of(
        refusals, [](const auto& each) { return find_key(each.second->statement.key) == nullptr; });
    const std::string remedy = has_unknown ? "\n--ignore-unknown passes over unknown keys" : "";
    if (refusals.size() == 1) throw InputError{describe(*refusals.begin()->second) + remedy};

    std::vector<std::string> lines;
    for (const auto& [order, entry] : refusals) {
        if (lines.size() < most_listed) lines.push_back(describe(*entry));
    }
    if (refusals.size() > most_listed)
        lines.push_back(fmt::format("and {} more", refusals.size() - most_listed));
    throw InputError{fmt::format("{} keys are refused:\n  {}", refusals.size(), fmt::join(lines, "\n  ")) +
                     remedy};
}

std::string supported_name(const std::string& name, const std::vector<std::string>& supported) {
    const auto found = std::ranges::find(supported, lower_case(name));
    if (found != supported.end()) return *found;
    throw InputError{fmt::format("not supported; choose from {}", fmt::join(supported, ", "))};
}

std::uint64_t parse_seed(const std::string& text) {
    if (lower_case(text) == "time") return std::time(nullptr);
    return parse_integer(text, 0, std::numeric_limits<std::uint64_t>::max());
}

}  // namespace weft::booksim

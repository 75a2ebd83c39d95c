#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "platforms/booksim/grammar.hpp"
#include "platforms/booksim/keys.hpp"

namespace weft::booksim {

/// The last value of each key, or its default. A value that is refused is noted and not thrown, so that one
/// error can list them all.
class Config {
public:
    /// Refuses unknown keys, and fixed keys that are off their defaults.
    Config(const std::vector<Statement>& statements, UnknownKeys unknown);

    /// Calls `reader` with each class, whose item a list of classes gives meanwhile. A short list repeats its
    /// last.
    void for_each_class(std::size_t classes, const std::function<void(std::size_t)>& reader);

    /// Gives `reader` the value, or the class's item of it. An InputError refuses the key.
    void read(const std::string& key, const std::function<void(const std::string&)>& reader);

    /// These give the first or least value for a key that they refuse.
    std::uint64_t integer(const std::string& key, std::uint64_t least, std::uint64_t most);
    double real(const std::string& key, double least, double most);
    bool flag(const std::string& key) { return integer(key, 0, 1) == 1; }
    std::string choice(const std::string& key, const std::vector<std::string>& supported);
    std::uint64_t seed(const std::string& key);

    bool is(const std::string& key, const std::string& value);
    bool is_default(const std::string& key);
    void require_default(const std::string& key);

    /// The folder of the file that gave the value, if one did.
    [[nodiscard]] const std::string& folder_of(const std::string& key) const {
        return entries_.at(key).statement.folder;
    }

    void note(const std::string& text) { notes_.push_back(text); }
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

    /// A key keeps the first reason for which it was refused.
    void refuse(const std::string& key, const std::string& reason);
    [[nodiscard]] bool refused(const std::string& key) const { return !entries_.at(key).refusal.empty(); }

    /// Throws one InputError that lists what has been refused, if anything has.
    void throw_refusals() const;

private:
    struct Entry {
        Statement statement;
        std::size_t order = 0;  ///< Its position among the statements.
        std::string refusal;
    };

    [[nodiscard]] static std::string describe(const Entry& entry);

    std::map<std::string, Entry> entries_;
    std::size_t class_ = 0;
    std::vector<std::string> notes_;
};

/// The one of `supported` that `name` is, in any letter case. Throws InputError.
std::string supported_name(const std::string& name, const std::vector<std::string>& supported);

/// Reads a number, or "time" for the clock's seconds. Throws InputError.
std::uint64_t parse_seed(const std::string& text);

}  // namespace weft::booksim

#pragma once

#include <span>
#include <string_view>

namespace weft::booksim {

enum class Use {
    translated,  ///< A translator reads it, or knows that it has no effect on this run.
    fixed,       ///< It turns on something that Weft lacks, so only its default is accepted.
    inert,       ///< It has no effect in BookSim while the fixed keys have their defaults.
    output,      ///< It asks for an output that Weft does not write, and leaves the result as it is.
};

enum class UnknownKeys { refuse, ignore };

/// A key that takes a list has one item per traffic class. A path may hold blanks and any letters.
enum class Form { single, per_class, path };

struct Key {
    std::string_view name;
    std::string_view fallback;  ///< BookSim's default.
    Use use;
    Form form = Form::single;
};

/// Every key of BookSim 2, and those of forks that leave a result as it is.
std::span<const Key> keys();

/// Nothing for an unknown name.
const Key* find_key(std::string_view name);

}  // namespace weft::booksim

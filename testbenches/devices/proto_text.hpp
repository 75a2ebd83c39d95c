#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <weft/core/error.hpp>

namespace weft {

/// An entry of a file in Protocol Buffers' text form: `key: value` or `key { entries }`.
struct ProtoEntry {
    using Names = std::initializer_list<std::string_view>;

    std::string key;  ///< In lower case.
    std::string place;
    std::string value{};
    std::vector<ProtoEntry> entries{};

    // These throw InputError, with the place.

    /// The one entry with any of these names, if there is one.
    [[nodiscard]] const ProtoEntry* find(Names names) const;
    [[nodiscard]] const ProtoEntry& get(Names names) const;
    void allow_only(const std::vector<std::string>& keys) const;
    [[noreturn]] void fail(const std::string& complaint) const {
        throw InputError{place + ": " + key + " " + complaint};
    }

    template <class Parse>
    [[nodiscard]] auto read(Parse parse) const {
        return at_place(place + ": " + key, [&] { return parse(value); });
    }
};

/// The whole file as one entry. Throws InputError.
ProtoEntry read_proto_text(const std::string& path);

}  // namespace weft

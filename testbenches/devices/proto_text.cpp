#include "testbenches/devices/proto_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

class Parser {
public:
    explicit Parser(const std::string& path) : path_{path}, text_{plain_text(read_text_file(path), path)} {}

    void read_entries(ProtoEntry& parent, unsigned depth) {
        if (depth > limits::nesting)
            fail(fmt::format("nests deeper than the limit of {} levels", limits::nesting));
        while (depth == 0 ? more() : !take('}')) {
            if (!more()) parent.fail("is never closed; add a }");
            ProtoEntry entry{{}, place()};
            entry.key = lower_case(word());
            const bool has_colon = take(':');
            if (take('{')) {
                read_entries(entry, depth + 1);
            } else {
                if (!has_colon) fail("expected : or { after " + entry.key);
                entry.value = word();
            }
            if (!take(',')) take(';');
            parent.entries.push_back(std::move(entry));
        }
    }

private:
    [[nodiscard]] std::string place() const { return fmt::format("{}:{}", path_, line_); }
    [[noreturn]] void fail(const std::string& complaint) const {
        throw InputError{place() + ": " + complaint};
    }

    /// Passes spaces and comments, and returns whether anything follows.
    bool more() {
        for (; at_ < text_.size(); ++at_) {
            if (text_[at_] == '#')
                at_ = std::min(text_.find('\n', at_), text_.size() - 1);
            else if (std::isspace(static_cast<unsigned char>(text_[at_])) == 0)
                return true;
            line_ += text_[at_] == '\n' ? 1 : 0;
        }
        return false;
    }

    bool take(char sign) {
        const bool found = more() && text_[at_] == sign;
        at_ += found ? 1 : 0;
        return found;
    }

    std::string word() {
        const bool quoted = take('"') || take('\'');
        const std::string ends = quoted ? std::string{text_[at_ - 1], '\n'} : " \t\n:{},;#";
        const std::size_t end = std::min(text_.find_first_of(ends, at_), text_.size());
        if (quoted && text_[end] != ends.front()) fail("a string is never closed");
        if (!quoted && end == at_) fail("expected a key or a value");
        std::string word = text_.substr(at_, end - at_);
        at_ = end + (quoted ? 1 : 0);
        return word;
    }

    std::string path_;
    std::string text_;
    std::size_t at_ = 0;
    unsigned line_ = 1;
};

}  // namespace

const ProtoEntry* ProtoEntry::find(Names names) const {
    const ProtoEntry* found = nullptr;
    for (const ProtoEntry& entry : entries) {
        if (std::ranges::count(names, entry.key) == 0) continue;
        if (found != nullptr) entry.fail("is given twice; remove one");
        found = &entry;
    }
    return found;
}

const ProtoEntry& ProtoEntry::get(Names names) const {
    const ProtoEntry* found = find(names);
    if (found == nullptr) fail(fmt::format("lacks {}", *names.begin()));
    return *found;
}

void ProtoEntry::allow_only(const std::vector<std::string>& keys) const {
    for (const ProtoEntry& entry : entries) {
        if (std::ranges::count(keys, entry.key) != 0) continue;
        entry.fail(fmt::format("is not a key that Weft reads in {}; the nearest is {}", key,
                               nearest(entry.key, keys)));
    }
}

ProtoEntry read_proto_text(const std::string& path) {
    ProtoEntry file{"the file", path};
    Parser{path}.read_entries(file, 0);
    return file;
}

}  // namespace weft

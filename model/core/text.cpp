#include <weft/core/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <fstream>
#include <numeric>
#include <optional>

#include <weft/core/error.hpp>

namespace weft {
namespace {

template <class Number, class... Format>
std::optional<Number> whole_text_as(std::string_view text, Format... format) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, format...);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<std::uint64_t> as_integer(std::string_view text) {
    if (boost::istarts_with(text, "0x")) return whole_text_as<std::uint64_t>(text.substr(2), 16);
    if (const auto integer = whole_text_as<std::uint64_t>(text)) return integer;
    const auto real = whole_text_as<double>(text);
    if (real && *real >= 0 && *real < 0x1p53 && *real == std::floor(*real)) {
        return static_cast<std::uint64_t>(*real);
    }
    return std::nullopt;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    boost::split(pieces, text, boost::is_any_of(separators));
    for (auto& piece : pieces) boost::trim(piece);
    return pieces;
}

std::string trimmed(std::string_view text) {
    return boost::trim_copy(std::string{text});
}

std::string lower_case(std::string_view text) {
    return boost::to_lower_copy(std::string{text});
}

std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most) {
    const auto number = as_integer(text);
    if (number && *number >= least && *number <= most) return *number;
    throw InputError{fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most)};
}

double parse_real(std::string_view text, double least, double most) {
    const auto number = whole_text_as<double>(text);
    if (number && *number >= least && *number <= most) return *number;
    throw InputError{fmt::format("\"{}\" is not a number from {} to {}", text, least, most)};
}

std::string nearest(std::string_view name, const std::vector<std::string>& known) {
    constexpr std::size_t longest_name = 100;
    const std::string wanted = lower_case(name.substr(0, longest_name));
    // The last part of a dotted key counts most, so that a key in the wrong section finds its home.
    const auto leaf = [](std::string_view key) { return key.substr(key.rfind('.') + 1); };
    return *std::ranges::min_element(known, {}, [&](const std::string& candidate) {
        return std::pair{edit_distance(leaf(wanted), leaf(candidate)), edit_distance(wanted, candidate)};
    });
}

std::size_t index_of_name(std::string_view name, const std::vector<std::string>& known,
                          std::string_view what) {
    const auto found = std::ranges::find_if(known, [&](auto& each) { return boost::iequals(each, name); });
    if (found != known.end()) return found - known.begin();
    throw InputError{fmt::format("unknown {} \"{}\"; choose from {}", what, name, fmt::join(known, ", "))};
}

std::string read_text_file(const std::string& path, std::uint64_t most_bytes) {
    std::ifstream file{path, std::ios::binary};
    std::string text;
    std::array<char, 4096> block{};
    while (file && text.size() <= most_bytes) {
        file.read(block.data(), block.size());
        text.append(block.data(), file.gcount());
    }
    if (text.size() > most_bytes) {
        throw InputError{fmt::format("{}: larger than the limit of {} bytes", path, most_bytes)};
    }
    if (!file.eof()) throw InputError{fmt::format("{}: cannot read: {}", path, std::strerror(errno))};
    return text;
}

std::string plain_text(std::string bytes, const std::string& path) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (bytes.find('\0') != std::string::npos)
        throw InputError{path + ": is not plain text; save it as UTF-8"};
    if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
    constexpr std::string_view no_break_space = "\xC2\xA0";
    std::size_t kept = 0;
    for (std::size_t next = 0; next < bytes.size(); ++next) {
        const std::string_view two = std::string_view{bytes}.substr(next, 2);
        if (two == "\r\n" || two == no_break_space) ++next;
        bytes[kept++] = two == no_break_space ? ' ' : two.front() == '\r' ? '\n' : two.front();
    }
    bytes.resize(kept);
    return bytes;
}

}  // namespace weft

#include "testbenches/waveform/vcd_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include <weft/core/text.hpp>

namespace weft {
namespace {

/// Small enough to stay in the processor's cache.
constexpr std::size_t block_bytes = 1U << 17U;

/// A `b`, 64 digits and an ending, which is copied as a whole word.
constexpr std::size_t longest_change = 1 + 64 + 8;

using Digits = std::array<char, 8>;

constexpr auto digits_of_byte = [] {
    std::array<Digits, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned place = 0; place < 8; ++place)
            table[byte][place] = (byte << place & 0x80U) != 0 ? '1' : '0';
    }
    return table;
}();

/// Most values are below this, the letters included. With the `b` of a vector they fill one word.
constexpr unsigned short_values = 128;

struct ShortValue {
    Digits text;
    std::size_t size;
};

/// Those of a vector, then those of a scalar.
constexpr auto short_texts = [] {
    std::array<ShortValue, std::size_t{2} * short_values> table{};
    for (unsigned value = 0; value < short_values; ++value) {
        const unsigned digits = std::bit_width(value | 1U);
        table[value] = {{'b'}, 1 + digits};
        std::copy_n(digits_of_byte[value].end() - digits, digits, table[value].text.begin() + 1);
    }
    table[short_values] = {{'0'}, 1};
    table[short_values + 1] = {{'1'}, 1};
    return table;
}();

char* put_long_value(char* out, std::uint64_t value) {
    *out++ = 'b';
    const int leading_zeros = std::countl_zero(value);
    char* const end = out + (64 - leading_zeros);
    for (value <<= leading_zeros; out < end; value <<= 8U, out += 8)
        std::memcpy(out, digits_of_byte[value >> 56U].data(), 8);
    return end;
}

/// The shortest codes come first. None has a `$`, with which a reader could take it for a keyword.
std::string code_of(std::size_t slot) {
    constexpr std::size_t letters = '~' - '%' + 1;
    std::string code;
    for (++slot; slot != 0; slot = (slot - 1) / letters)
        code += static_cast<char>('%' + (slot - 1) % letters);
    return code;
}

/// The commands that lead from one scope to another.
std::string change_scope(const std::vector<std::string>& from, const std::vector<std::string>& to) {
    auto [leaving, entering] = std::ranges::mismatch(from, to);
    std::string text;
    for (; leaving != from.end(); ++leaving) text += "$upscope $end\n";
    for (; entering != to.end(); ++entering) text += fmt::format("$scope module {} $end\n", *entering);
    return text;
}

}  // namespace

VcdWriter::VcdWriter(OutputFile& file, const std::vector<FabricProbe::Signal>& signals)
    : file_{file}, endings_(std::ranges::max(signals, {}, &FabricProbe::Signal::slot).slot + 1) {
    add(fmt::format("$version Weft $end\n$timescale {} $end\n",
                    sc_core::sc_get_time_resolution().to_string()));
    declare(signals);
    add("$enddefinitions $end\n");
}

void VcdWriter::declare(const std::vector<FabricProbe::Signal>& signals) {
    std::vector<std::string> path;
    std::string_view scope;
    for (const FabricProbe::Signal& signal : signals) {
        if (signal.scope != scope) {
            scope = signal.scope;
            const std::vector<std::string> next = split(fmt::format("SystemC.{}", scope), ".");
            add(change_scope(path, next));
            path = next;
        }
        const std::string code = code_of(signal.slot);
        const std::string ending = fmt::format("{}{}\n", signal.width > 1 ? " " : "", code);
        Ending& word = endings_[signal.slot];
        word.first_text = signal.width > 1 ? 0 : short_values;
        word.size = static_cast<std::uint8_t>(ending.copy(word.text.data(), word.text.size()));
        add(signal.width > 1 ? fmt::format("$var wire {} {} {} [{}:0] $end\n", signal.width, code,
                                           signal.name, signal.width - 1)
                             : fmt::format("$var wire 1 {} {} $end\n", code, signal.name));
    }
    add(change_scope(path, {}));
}

void VcdWriter::write(Ticks time, const SignalValues& values) {
    if (time_ == never && time == 0) return write_first_values(values.data());
    if (time_ == never) write_first_values(nullptr);
    write_time(time);
    write_values(values.first_change(), values.end_of_changes(), values.data());
}

void VcdWriter::write_values(const SignalValues::Slot* first, const SignalValues::Slot* end,
                             const std::uint64_t* values) {
    char* out = room_for(static_cast<std::size_t>(end - first) * longest_change);
    for (const Ending* const endings = endings_.data(); first != end; ++first) {
        const Ending& ending = endings[*first];
        const std::uint64_t value = values[*first];
        const std::size_t ending_size = ending.size;
        if (value < short_values) [[likely]] {
            const ShortValue& digits = short_texts[ending.first_text + value];
            std::memcpy(out, digits.text.data(), sizeof digits.text);
            out += digits.size;
        } else {
            out = put_long_value(out, value);
        }
        std::memcpy(out, &ending, sizeof ending);
        out += ending_size;
    }
    used_ = static_cast<std::size_t>(out - buffer_.data());
}

void VcdWriter::finish(Ticks time) {
    if (time_ == never) write_first_values(nullptr);
    write_time(time);
    flush();
}

void VcdWriter::write_first_values(const std::uint64_t* values) {
    write_time(0);
    add("$dumpvars\n");
    const std::vector<std::uint64_t> zeros(endings_.size());
    for (SignalValues::Slot slot = 0; slot < endings_.size(); ++slot)
        write_values(&slot, &slot + 1, values != nullptr ? values : zeros.data());
    add("$end\n");
}

void VcdWriter::write_time(Ticks time) {
    if (std::exchange(time_, time) == time) return;
    const fmt::format_int digits{time};
    add("#");
    add({digits.data(), digits.size()});
    add("\n");
}

char* VcdWriter::room_for(std::size_t bytes) {
    if (used_ >= block_bytes) flush();
    if (buffer_.size() < used_ + bytes) buffer_.resize(block_bytes + bytes);
    return buffer_.data() + used_;
}

void VcdWriter::add(std::string_view text) {
    text.copy(room_for(text.size()), text.size());
    used_ += text.size();
}

void VcdWriter::flush() {
    file_.append({buffer_.data(), std::exchange(used_, 0)});
}

}  // namespace weft

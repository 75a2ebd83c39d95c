#include "testbenches/waveform/time_space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>

namespace weft {
namespace {

constexpr Cycle cycles_per_label = 5;

/// Where a value is in a list, which gains it if it is new.
template <class Value>
std::size_t place_in(std::vector<Value>& values, const Value& value) {
    const auto place = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
    if (place == values.size()) values.push_back(value);
    return place;
}

/// Links and packets come in the order of their first appearance.
struct Layout {
    struct Cell {
        const LinkCrossing& crossing;
        std::size_t row;
        std::size_t column;
        std::size_t packet;
    };

    explicit Layout(const std::vector<LinkCrossing>& crossings)
        : first{crossings.front().enters / cycles_per_label * cycles_per_label},
          columns{crossings.back().enters + 1 - first} {
        constexpr Cycle most_columns = 5000;
        if (columns > most_columns) {
            throw InputError{
                fmt::format("the diagram would span {} cycles, and the limit is {}; follow packets that are "
                            "closer in time, or use --hop-log",
                            columns, most_columns)};
        }
        for (const LinkCrossing& each : crossings) {
            cells.push_back(
                {each, place_in(links, each.link), each.enters - first, place_in(packets, each.packet)});
            name_width = std::max(name_width, each.link.size());
        }
    }

    Cycle first;
    Cycle columns;
    std::size_t name_width = 0;
    std::vector<std::string> links;
    std::vector<std::uint64_t> packets;
    std::vector<Cell> cells;
};

char letter(std::size_t packet) {
    return static_cast<char>('a' + packet);
}

std::string colour(std::size_t packet) {
    return fmt::format("hsl({},70%,78%)", (210 + packet * 137) % 360);
}

}  // namespace

std::string hop_log_csv(const std::vector<LinkCrossing>& crossings) {
    std::string text = "packet,kind,flit,link,vc,enters,arrives\n";
    for (const LinkCrossing& each : crossings) {
        text += fmt::format("{},{},{},{},{},{},{}\n", each.packet, each.kind, each.flit, each.link, each.vc,
                            each.enters, each.arrives);
    }
    return text;
}

std::string time_space_text(const std::vector<LinkCrossing>& crossings) {
    constexpr std::size_t cell_width = 3;
    const Layout layout{crossings};
    std::string empty_row;
    for (Cycle column = 0; column < layout.columns; ++column) empty_row += " . ";
    std::vector<std::string> rows(layout.links.size(), empty_row);
    for (const Layout::Cell& cell : layout.cells) {
        char* const place = &rows[cell.row][cell.column * cell_width + 1];
        const bool is_shared = place[0] != '.';
        place[0] = is_shared ? '*' : letter(cell.packet);
        place[1] = is_shared ? '*' : cell.crossing.kind;
    }

    std::string text;
    const auto add_line = [&](const std::string& name, const std::string& row) {
        text +=
            fmt::format("{:{}} {}\n", name, layout.name_width, row.substr(0, row.find_last_not_of(' ') + 1));
    };
    std::string ruler;
    for (Cycle column = 0; column < layout.columns; column += cycles_per_label)
        ruler += fmt::format(" {:<{}}", layout.first + column, cycles_per_label * cell_width - 1);
    add_line("cycle", ruler);
    for (std::size_t row = 0; row < rows.size(); ++row) add_line(layout.links[row], rows[row]);
    for (std::size_t i = 0; i < layout.packets.size(); ++i)
        text += fmt::format("{}: packet {}\n", letter(i), layout.packets[i]);
    return text;
}

std::string time_space_svg(const std::vector<LinkCrossing>& crossings) {
    constexpr std::size_t side = 18;
    constexpr std::size_t character = 8;
    const Layout layout{crossings};
    const std::size_t left = (layout.name_width + 2) * character;
    const std::size_t right = left + layout.columns * side;
    const std::size_t bottom = (layout.links.size() + 1) * side;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="monospace" font-size="12">)"
        R"(<rect width="100%" height="100%" fill="white"/>)",
        right + 16 * character, bottom + (layout.packets.size() + 2) * side);
    const auto label = [&](std::size_t x, std::size_t y, const auto& text) {
        svg += fmt::format("\n<text x=\"{}\" y=\"{}\">{}</text>", x + 5, y + 13, text);
    };
    const auto box = [&](std::size_t x, std::size_t y, std::size_t packet) {
        svg +=
            fmt::format("\n<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\" stroke=\"gray\"/>",
                        x, y, side, side, colour(packet));
    };
    label(0, 0, "cycle");
    for (Cycle column = 0; column < layout.columns; column += cycles_per_label) {
        svg += fmt::format("\n<path d=\"M{} 0V{}\" stroke=\"lightgray\"/>", left + column * side, bottom);
        label(left + column * side, 0, layout.first + column);
    }
    for (std::size_t row = 0; row < layout.links.size(); ++row) label(0, (row + 1) * side, layout.links[row]);
    for (const Layout::Cell& cell : layout.cells) {
        box(left + cell.column * side, (cell.row + 1) * side, cell.packet);
        label(left + cell.column * side, (cell.row + 1) * side, cell.crossing.kind);
    }
    for (std::size_t i = 0; i < layout.packets.size(); ++i) {
        box(5, bottom + (i + 1) * side, i);
        label(5 + side, bottom + (i + 1) * side, fmt::format("packet {}", layout.packets[i]));
    }
    return svg + "\n</svg>\n";
}

}  // namespace weft

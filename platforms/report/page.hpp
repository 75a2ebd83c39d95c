#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platforms/cli/text_table.hpp"

/// What a report says, apart from how it looks. All strings are plain text.
namespace weft::report {

enum class Tone { plain, good, warning, bad };

struct Series {
    enum class Style { solid, bound, faint };

    std::string name;
    unsigned colour = 0;  ///< A place in the page's palette.
    Style style = Style::solid;
    std::vector<std::vector<double>> points{};
    std::vector<std::string> names{};  ///< By point, or empty.
};

struct Chart {
    enum class Kind {
        curves,     ///< A point is x and y.
        histogram,  ///< A point is the height of the column with the label of the same index.
        bars,       ///< Likewise, but lying down, and with the series stacked.
        scatter     ///< A point has a value for each label, and the reader picks two as the axes.
    };

    Kind kind = Kind::curves;
    std::string title;
    std::string x_title;
    std::string y_title;
    std::vector<std::string> labels{};
    std::vector<Series> series{};
    std::optional<double> x_end{};
    std::optional<double> y_end{};
};

struct Table {
    struct Row {
        std::vector<std::string> cells;
        Tone tone = Tone::plain;
    };

    std::string title;
    std::vector<std::string> columns;
    std::vector<Row> rows{};
};

/// A row that ends in a failure stands out.
Table table_of(std::string title, const TextTable& rows);

struct Listing {
    std::string title;
    std::string text;
    bool is_open = true;
};

/// Tables without rows and listings without text are left out.
struct Section {
    std::string title;
    std::string note{};
    std::string heat_map{};  ///< From heat_map_json(), or empty.
    std::vector<Chart> charts{};
    std::vector<Table> tables{};
    std::vector<Listing> listings{};
};

struct Finding {
    std::string topic;
    std::string text;
};

struct Tile {
    std::string label;
    std::string value;
    std::string unit;
};

struct Page {
    std::string title;
    Tone tone = Tone::plain;
    std::string verdict{};
    std::vector<Finding> findings{};
    std::vector<Tile> tiles{};
    std::vector<Section> sections{};
    std::vector<Listing> configuration{};  ///< What the command worked from.
};

/// One HTML file that loads nothing.
std::string html_of(const Page& page);

}  // namespace weft::report

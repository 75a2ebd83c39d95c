#include "platforms/report/page.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "platforms/report/assets.hpp"

namespace weft::report {
namespace {

using Json = nlohmann::json;
using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;

template <class Enum>
const char* name_in(std::initializer_list<const char*> names, Enum value) {
    return std::data(names)[static_cast<std::size_t>(value)];
}

const char* name_of(Tone tone) {
    return name_in({"plain", "good", "warning", "bad"}, tone);
}

template <class Item, class Convert>
Data list_of(const std::vector<Item>& items, Convert convert) {
    Data list{Data::type::list};
    for (const Item& item : items) list.push_back(convert(item));
    return list;
}

Data texts(const std::vector<std::string>& items) {
    return list_of(items, [](const std::string& text) { return text; });
}

Object chart_data(const Chart& chart) {
    Json json{{"kind", name_in({"curves", "histogram", "bars", "scatter"}, chart.kind)},
              {"xTitle", chart.x_title},
              {"yTitle", chart.y_title},
              {"labels", chart.labels},
              {"series", Json::array()}};
    if (chart.x_end) json["xEnd"] = *chart.x_end;
    if (chart.y_end) json["yEnd"] = *chart.y_end;
    for (const Series& series : chart.series) {
        json["series"].push_back({{"name", series.name},
                                  {"colour", series.colour},
                                  {"style", name_in({"solid", "bound", "faint"}, series.style)},
                                  {"points", series.points},
                                  {"names", series.names}});
    }
    return {{"title", chart.title},
            {"has_axes", chart.kind == Chart::Kind::scatter},
            {"json", json.dump(-1, ' ', false, Json::error_handler_t::replace)}};
}

Object table_data(const Table& table) {
    const auto row_data = [](const Table::Row& row) {
        return Object{{"tone", name_of(row.tone)}, {"cells", texts(row.cells)}};
    };
    return {{"title", table.title},
            {"is_used", !table.rows.empty()},
            {"columns", texts(table.columns)},
            {"rows", list_of(table.rows, row_data)}};
}

Object listing_data(const Listing& listing) {
    return {{"title", listing.title},
            {"is_used", !listing.text.empty()},
            {"text", listing.text},
            {"is_open", listing.is_open}};
}

Object section_data(const Section& section) {
    return {{"title", section.title},
            {"note", section.note},
            {"heat_map", section.heat_map.empty() ? Data{false} : Data{"json", section.heat_map}},
            {"charts", list_of(section.charts, chart_data)},
            {"tables", list_of(section.tables, table_data)},
            {"listings", list_of(section.listings, listing_data)}};
}

}  // namespace

Table table_of(std::string title, const TextTable& rows) {
    Table table{std::move(title), rows.front()};
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
        const bool has_failed = row->back() == "FAIL" || row->back() == "deadlock";
        table.rows.push_back({*row, has_failed ? Tone::bad : Tone::plain});
        table.rows.back().cells.resize(table.columns.size());
    }
    return table;
}

std::string html_of(const Page& page) {
    const auto finding_data = [](const Finding& finding) {
        return Object{{"topic", finding.topic}, {"text", finding.text}};
    };
    const auto tile_data = [](const Tile& tile) {
        return Object{{"label", tile.label}, {"value", tile.value}, {"unit", tile.unit}};
    };
    const Assets files = assets();
    return kainjow::mustache::mustache{files.page}.render(Object{
        {"title", page.title},
        {"tone", name_of(page.tone)},
        {"verdict", page.verdict},
        {"findings", list_of(page.findings, finding_data)},
        {"tiles", list_of(page.tiles, tile_data)},
        {"sections", list_of(page.sections, section_data)},
        {"version", files.version},
        {"style", files.style},
        {"scripts", texts({files.chart_library, files.script})},
    });
}

}  // namespace weft::report

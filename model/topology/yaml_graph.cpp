#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/topology/graph_file.hpp>

namespace weft {
namespace {

using Number = std::optional<std::uint64_t>;

/// All that a router, node or link may say.
struct Entry {
    std::string at;
    std::string between;
    Number router;
    Number from;
    Number to;
    unsigned latency = unset_latency;
    unsigned width_bytes = 0;
    double clock_hertz = 0;
};

RouterId parse_router(const std::string& text) {
    return static_cast<RouterId>(parse_integer(text, 0, limits::searched_routers - 1));
}

std::vector<std::string> pair_of(const std::string& list, std::string_view example) {
    auto items = split(list, ",");
    if (items.size() != 2) throw InputError{fmt::format("give two numbers, as in {}", example)};
    return items;
}

std::optional<Point> position_of(const Entry& entry) {
    if (entry.at.empty()) return std::nullopt;
    constexpr double farthest = 1e6;
    const auto place = pair_of(entry.at, "at: [2, 0]");
    return Point{parse_real(place[0], -farthest, farthest), parse_real(place[1], -farthest, farthest)};
}

class Reader {
public:
    explicit Reader(const std::string& path) : path_{path} {}

    void read(const YAML::Node& document) {
        for (const auto& section : document) {
            const std::string& key = section.first.Scalar();
            const std::string name = at(section.first, [&] {
                const std::vector<std::string> names{"format", "routers", "nodes", "links"};
                std::string known = names[index_of_name(key, names, "key")];
                if (!sections_.emplace(known, section.second).second) {
                    throw InputError{known + " is given twice; remove one"};
                }
                return known;
            });
            if (name == "format") {
                at_place(yaml_place(path_, section.first) + ": format",
                         [&] { return parse_integer(section.second.Scalar(), 1, 1); });
            } else if (!section.second.IsNull() &&
                       !(name == "links" ? section.second.IsSequence() : section.second.IsMap())) {
                throw InputError{fmt::format("{}: {} takes lines of the form {}",
                                             yaml_place(path_, section.first), name,
                                             name == "links" ? "- {between: [0, 1]}" : "0: {key: value}")};
            }
        }
    }

    Graph finish() {
        for (const auto& item : sections_["routers"])
            add(item.first, item.second, router_keys_, &Reader::add_router);
        lists_routers_ = !graph_.routers.empty();
        for (const auto& item : sections_["nodes"])
            add(item.first, item.second, node_keys_, &Reader::add_node);
        for (const YAML::Node& item : sections_["links"]) add(item, item, link_keys_, &Reader::add_link);
        return std::move(graph_);
    }

private:
    template <class Action>
    std::invoke_result_t<Action> at(const YAML::Node& node, Action action) const {
        return at_place(yaml_place(path_, node), action);
    }

    void add(const YAML::Node& key, const YAML::Node& fields, const Settings& keys,
             void (Reader::*add_entry)(const std::string&)) {
        if (!fields.IsMap() && !fields.IsNull()) {
            throw InputError{yaml_place(path_, key) + ": expected an entry of the form {key: value}"};
        }
        entry_ = {};
        apply_yaml_map(keys, fields, path_);
        at(key, [&] { (this->*add_entry)(key.Scalar()); });
    }

    void add_router(const std::string& number) {
        const Graph::Router router{position_of(entry_), entry_.clock_hertz};
        if (!graph_.routers.empty() &&
            graph_.routers.begin()->second.position.has_value() != router.position.has_value()) {
            throw InputError{"some routers have a position and others none; give `at` to all, or to none"};
        }
        if (!graph_.routers.emplace(parse_router(number), router).second) {
            throw InputError{"router " + number + " is given twice; remove one"};
        }
    }

    void add_node(const std::string& number) {
        const auto id = static_cast<NodeId>(parse_integer(number, 0, limits::nodes - 1));
        if (!entry_.router) throw InputError{"node " + number + " needs a router, as in {router: 0}"};
        const Graph::Node node{known_router(*entry_.router), entry_.latency, entry_.clock_hertz,
                               position_of(entry_)};
        if (!graph_.nodes.emplace(id, node).second) {
            throw InputError{"node " + number + " is given twice; remove one"};
        }
    }

    void add_link(const std::string& /*number*/) {
        const bool two_way = !entry_.between.empty();
        if (entry_.from.has_value() == two_way || entry_.to.has_value() == two_way) {
            throw InputError{"a link needs either between: [A, B], or from: A and to: B"};
        }
        if (two_way) {
            const auto ends = pair_of(entry_.between, "between: [0, 1]");
            entry_.from = parse_router(ends[0]);
            entry_.to = parse_router(ends[1]);
        }
        Graph::Link link{known_router(*entry_.from), known_router(*entry_.to), entry_.latency,
                         entry_.width_bytes, entry_.clock_hertz};
        Graph::require_two_routers(link.from, link.to);
        graph_.links.push_back(link);
        std::swap(link.from, link.to);
        if (two_way) graph_.links.push_back(link);
    }

    RouterId known_router(std::uint64_t number) {
        const auto id = static_cast<RouterId>(number);
        if (graph_.routers.try_emplace(id).second && lists_routers_) {
            throw InputError{fmt::format("router {} is not among the routers; add it there", id)};
        }
        return id;
    }

    static Setting key(const char* name, Field field) { return {name, "", std::move(field), ""}; }
    static Field router_field(Number& id) { return field::integer(id, 0, limits::searched_routers - 1); }

    const std::string& path_;
    std::map<std::string, YAML::Node> sections_;
    Graph graph_;
    bool lists_routers_ = false;

    Entry entry_;
    Setting at_ = key("at", field::text(entry_.at, "a position, such as [2, 0]"));
    Setting clock_ =
        key("clock", field::frequency(entry_.clock_hertz, limits::slowest_hertz, limits::fastest_hertz));
    Setting latency_ = key("latency", field::integer(entry_.latency, 1, limits::link_cycles));
    Settings router_keys_{at_, clock_};
    Settings node_keys_{key("router", router_field(entry_.router)), at_, clock_, latency_};
    Settings link_keys_{key("between", field::text(entry_.between, "two routers, such as [0, 1]")),
                        key("from", router_field(entry_.from)),
                        key("to", router_field(entry_.to)),
                        key("width", field::bytes(entry_.width_bytes, 1, limits::flit_bytes)),
                        clock_,
                        latency_};
};

}  // namespace

Graph parse_yaml_graph(const std::string& text, const std::string& path) {
    Reader reader{path};
    for_each_yaml_map(text, path, [&](const YAML::Node& document) { reader.read(document); });
    return reader.finish();
}

}  // namespace weft

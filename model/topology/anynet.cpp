#include <fmt/format.h>

#include <sstream>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>
#include <weft/topology/graph_file.hpp>

namespace weft {
namespace {

/// A router or node, and the latency that may follow it.
struct Mention {
    bool is_router;
    unsigned id;
    unsigned latency = unset_latency;
};

std::vector<Mention> parse_line(const std::string& line) {
    std::istringstream words{lower_case(line.substr(0, std::min(line.find('#'), line.find("//"))))};
    std::vector<Mention> mentions;
    for (std::string word; words >> word;) {
        if (word == "router" || word == "node") {
            const bool is_router = word == "router";
            std::string id;
            if (!(words >> id)) throw InputError{word + " needs a number after it"};
            const unsigned count = is_router ? limits::searched_routers : limits::nodes;
            mentions.push_back({is_router, static_cast<unsigned>(at_place(
                                               word, [&] { return parse_integer(id, 0, count - 1); }))});
        } else if (mentions.size() > 1 && mentions.back().latency == unset_latency) {
            mentions.back().latency =
                static_cast<unsigned>(at_place("expected router, node or a latency",
                                               [&] { return parse_integer(word, 1, limits::link_cycles); }));
        } else {
            constexpr std::size_t longest_word = 40;
            throw InputError{
                fmt::format("expected router or node, as in \"router 0 node 0 router 1\", but found \"{}\"{}",
                            word.substr(0, longest_word),
                            word.ends_with(':') ? "; the name of a YAML file must end in .yaml" : "")};
        }
    }
    return mentions;
}

void merge_latency(unsigned& known, unsigned given) {
    if (given == unset_latency) return;
    if (known != unset_latency && known != given) {
        throw InputError{fmt::format("a link has the latencies {} and {}; remove one", known, given)};
    }
    known = given;
}

class Reader {
public:
    /// Joins the first of a line to each of the others.
    void add(const std::vector<Mention>& line) {
        for (const Mention& mention : line) {
            if (mention.is_router) graph_.routers[mention.id];
        }
        if (line.size() == 1 && !line[0].is_router) {
            throw InputError{fmt::format("node {0} needs a router, as in \"node {0} router 0\"", line[0].id)};
        }
        for (std::size_t index = 1; index < line.size(); ++index) join(line[0], line[index]);
    }

    Graph finish() {
        for (const auto& [ends, latency] : latencies_)
            graph_.links.push_back({ends.first, ends.second, latency});
        return std::move(graph_);
    }

private:
    void join(const Mention& head, const Mention& other) {
        if (head.is_router && other.is_router) {
            Graph::require_two_routers(head.id, other.id);
            merge_latency(latencies_[{head.id, other.id}], other.latency);
            latencies_.try_emplace({other.id, head.id}, unset_latency);
        } else if (head.is_router) {
            attach(other.id, head.id, other.latency);
        } else if (other.is_router) {
            attach(head.id, other.id, other.latency);
        } else {
            throw InputError{
                fmt::format("node {} is joined to node {}; put a router between them", head.id, other.id)};
        }
    }

    void attach(NodeId id, RouterId router, unsigned latency) {
        Graph::Node& node = graph_.nodes.try_emplace(id, Graph::Node{router}).first->second;
        if (node.router != router) {
            throw InputError{
                fmt::format("node {} is on routers {} and {}; choose one", id, node.router, router)};
        }
        merge_latency(node.latency, latency);
    }

    Graph graph_;
    std::map<std::pair<RouterId, RouterId>, unsigned> latencies_;
};

}  // namespace

Graph parse_anynet(const std::string& text, const std::string& path) {
    Reader reader;
    unsigned number = 0;
    for (const std::string& line : split(plain_text(text, path), "\n")) {
        // A lone carriage return ends a line too.
        at_place(fmt::format("{}:{}", path, ++number), [&] {
            for (const std::string& part : split(line, "\r")) reader.add(parse_line(part));
        });
    }
    return reader.finish();
}

}  // namespace weft

#include <weft/routing/route_reader.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/bits.hpp>
#include <weft/core/error.hpp>
#include <weft/core/lines.hpp>
#include <weft/core/text.hpp>
#include <weft/routing/routings.hpp>

namespace weft {
namespace {

constexpr std::string_view arrow = "->";

std::uint32_t numbered(const std::string& what, const std::string& word, std::size_t count) {
    return at_place(what, [&] { return static_cast<std::uint32_t>(parse_integer(word, 0, count - 1)); });
}

}  // namespace

RouteReader::RouteReader(const Topology& topology, const NetworkSpec& spec)
    : topology_{topology}, wiring_{topology}, path_{routing_argument(spec).value_or("")}, vcs_{spec.vcs} {
    if (path_.empty())
        throw InputError{fmt::format("routing \"{}\" needs a file, as in {}:routes.txt", spec.routing,
                                     split(spec.routing, ":")[0])};
    require_table_size(topology, "a file of routes");
}

void RouteReader::for_each_line(const std::function<void(const Words&)>& read) const {
    weft::for_each_line(read_table_file(path_), path_, [&](std::string_view line) {
        if (const Words words = words_of(line, "#%", " \t,:"); !words.empty()) read(words);
    });
}

RouterId RouteReader::router(const std::string& word) const {
    return numbered("router", word, topology_.routers.size());
}

NodeId RouteReader::node(const std::string& word) const {
    return numbered("node", word, topology_.nodes());
}

RouterId RouteReader::arrival(const std::string& word, RouterId router) const {
    const std::size_t middle = word.find(arrow);
    const RouterId from = this->router(word.substr(0, middle));
    const bool is_linked =
        from == router || std::ranges::count(wiring_.inputs()[router], from, &Wiring::Link::peer) != 0;
    if (is_linked && this->router(word.substr(middle + arrow.size())) == router) return from;
    throw InputError{fmt::format("{} is not a link into router {} of {}", word, router, topology_.name)};
}

RouterId RouteReader::next_router(const std::string& word, RouterId router) const {
    const std::string link = word.substr(0, word.find('/'));
    const std::size_t middle = link.find(arrow);
    if (middle == std::string::npos) return this->router(link);
    if (this->router(link.substr(0, middle)) == router)
        return this->router(link.substr(middle + arrow.size()));
    throw InputError{fmt::format("{} does not start at router {}", link, router)};
}

bool RouteReader::is_delivery(const std::string& word, RouterId router, NodeId destination) const {
    return next_router(word, router) == router && topology_.terminals[destination].ejection.router == router;
}

Hop RouteReader::step(const std::string& word, RouterId router) const {
    const RouterId next = next_router(word, router);
    const auto& links = wiring_.outputs()[router];
    const auto link = std::ranges::find(links, next, &Wiring::Link::peer);
    if (link == links.end())
        throw InputError{
            fmt::format("{} has no link from router {} to router {}", topology_.name, router, next)};
    const std::size_t slash = word.find('/');
    if (slash == std::string::npos) return {all_vcs(vcs_), link->port};

    const auto range = split(word.substr(slash + 1), "-");
    const unsigned first = numbered("virtual channel", range.front(), vcs_);
    const unsigned last = numbered("virtual channel", range.back(), vcs_);
    if (range.size() > 2 || last < first)
        throw InputError{fmt::format("{}: write virtual channels as in 5/0 or 5/2-3", word)};
    return {bit_range(first, last - first + 1), link->port};
}

}  // namespace weft

#pragma once

#include <functional>
#include <string>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// What routing tables and files of source routes have in common. Each function throws InputError.
class RouteReader {
public:
    using Words = std::vector<std::string>;

    /// The file is the one in the name of the routing, as in "table:routes.txt".
    RouteReader(const Topology& topology, const NetworkSpec& spec);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const Wiring& wiring() const { return wiring_; }

    /// Passes on each line that holds more than a comment, and puts its place in front of any error.
    void for_each_line(const std::function<void(const Words&)>& read) const;

    [[nodiscard]] RouterId router(const std::string& word) const;
    [[nodiscard]] NodeId node(const std::string& word) const;

    /// The first router of "FROM->ROUTER".
    [[nodiscard]] RouterId arrival(const std::string& word, RouterId router) const;

    /// Reads "[ROUTER->]NEXT[/VC[-VC]]".
    [[nodiscard]] Hop step(const std::string& word, RouterId router) const;

    /// Whether a step is from the destination's router to itself, which is how Noxim writes a delivery.
    [[nodiscard]] bool is_delivery(const std::string& word, RouterId router, NodeId destination) const;

private:
    [[nodiscard]] RouterId next_router(const std::string& word, RouterId router) const;

    const Topology& topology_;
    Wiring wiring_;
    std::string path_;
    unsigned vcs_;
};

}  // namespace weft

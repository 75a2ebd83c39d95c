// A routing function of one's own: round a ring in one direction only, with a dateline at router 0.

#include <weft/weft.hpp>

#include "all_pairs.hpp"

namespace {

class Clockwise final : public weft::Routing {
public:
    Clockwise(const weft::Topology& topology, unsigned vcs)
        : Routing{two_classes()}, grid_{topology.grid}, vcs_{vcs} {}

    void route(const weft::Position& at, weft::Hops& hops) const override {
        if (at.router == at.destination) return hops.push_back({weft::all_vcs(vcs_), grid_.terminal_port()});
        const bool past_dateline = at.state != 0 || at.router == 0;
        const unsigned half = past_dateline ? 1 : 0;
        hops.push_back({weft::vc_class(vcs_, 2, half), grid_.port(0, false), half});
    }

private:
    static weft::RoutingTraits two_classes() {
        weft::RoutingTraits traits;
        traits.classes = 2;
        return traits;
    }

    weft::Grid grid_;
    unsigned vcs_;
};

std::unique_ptr<weft::Routing> make_clockwise(const weft::Topology& topology, const weft::NetworkSpec& spec) {
    return std::make_unique<Clockwise>(topology, spec.vcs);
}

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
    const weft::NetworkSpec spec = weft::parse_network("{topology: 'ring:8', routing: clockwise}");
    weft::Topology topology = weft::make_topology(spec);
    topology.routings.push_back({"clockwise", "One way round.", make_clockwise});
    weft::Network network{"noc", spec, topology};  // proves it free of deadlock, or throws
    send_all_pairs(network);
    return 0;
}

#include <weft/routing/planar.hpp>

#include <weft/core/error.hpp>
#include <weft/routing/packed_grid.hpp>

namespace weft {
namespace {

/// Chien and Kim's routing. A packet adapts between its first unfinished dimension and the next. It takes
/// class 2 in the first, and in the next class 0 or 1, by its direction in the first.
class PlanarAdaptive final : public Routing {
public:
    PlanarAdaptive(const Topology& topology, unsigned vcs)
        : Routing{{.classes = 3, .reads = Reads::no_input, .choice = Choice::adaptive, .state_bits = 0}},
          grid_{topology, "planar-adaptive"},
          vcs_{vcs} {}

    void route(const Position& at, Hops& hops) const override {
        const PackedGrid::Place here = grid_.place(at.router);
        const auto [there, exit] = grid_.exit(at.destination);
        if (here == there) return hops.push_back({all_vcs(vcs_), exit});
        const auto& first = grid_.first_axis(here, there);
        const bool down = first.is_above(here, there);
        hops.push_back({vc_class(vcs_, 3, 2), first.port(down)});
        if (first.dimension + 1 == grid_.axes().size()) return;
        const auto& next = grid_.axes()[first.dimension + 1];
        if (next.of(here) != next.of(there))
            hops.push_back({vc_class(vcs_, 3, down ? 1 : 0), next.port(next.is_above(here, there))});
    }

private:
    PackedGrid grid_;
    unsigned vcs_;
};

}  // namespace

std::unique_ptr<Routing> make_planar_adaptive(const Topology& topology, const NetworkSpec& spec) {
    if (topology.grid.wraps)
        throw InputError{"planar-adaptive routing needs a mesh, and " + topology.name +
                         " has rings; use adaptive"};
    return std::make_unique<PlanarAdaptive>(topology, spec.vcs);
}

}  // namespace weft

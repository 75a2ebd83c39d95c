#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

TEST_CASE("anynet files from BookSim's users load as the graphs that they describe") {
    const auto folder = shared_path("inputs/booksim");
    if (!folder) return;
    using Figures = std::array<std::size_t, 4>;
    const auto figures = [&](const std::string& name) {
        const Topology topology = make_topology({.topology = "file:" + *folder + name});
        return Figures{topology.nodes(), topology.routers.size(), topology.channels.size(),
                       topology.diameter};
    };
    CHECK(figures("/anynet/mesh_12x16.anynet") == Figures{192, 192, 2UL * (11 * 16 + 12 * 15), 11 + 15});
    CHECK(figures("/anynet/routers8_nodes16.anynet") == Figures{16, 8, 24, 2});
    CHECK(figures("/anynet/tree11.anynet") == Figures{11, 11, 20, 4});
    CHECK(figures("/examples/anynet/anynet_file") == Figures{9, 3, 6, 1});
}

}  // namespace
}  // namespace weft::test

#include <cmath>

#include <weft/core/error.hpp>
#include <weft/topology/builder.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

/// The H-tree: a subtree is a block of its children, laid so as to keep it near square.
class HTree {
public:
    HTree(unsigned children, unsigned levels) : children_{children} {
        const Block wide = Block::exactly(children);
        for (unsigned level = 0; level < levels; ++level) {
            const Point extent = extents_.back();
            blocks_.push_back(extent.x <= extent.y ? wide : Block{wide.rows, wide.columns});
            extents_.push_back(extent * blocks_.back().extent());
        }
    }

    /// The middle of a subtree that is `height` levels high. Nodes have height 0.
    [[nodiscard]] Point middle(unsigned height, unsigned subtree) const {
        Point position = (extents_.back() + Point{-1, -1}) * Point{0.5, 0.5};
        for (; height < blocks_.size(); ++height, subtree /= children_) {
            position = position + blocks_[height].offset(subtree % children_) * extents_[height];
        }
        return position;
    }

private:
    unsigned children_;
    std::vector<Block> blocks_;
    std::vector<Point> extents_{{1, 1}};
};

Census tree_census(unsigned down, unsigned levels, unsigned up) {
    Census census{std::pow(down, levels), 0, 0};
    for (unsigned level = 0; level < levels; ++level) {
        const double routers = std::pow(down, level) * std::pow(up, levels - 1 - level);
        census.routers += routers;
        census.channels += level == 0 ? 0 : 2 * routers * up;
    }
    return census;
}

Topology tree_of(unsigned down, unsigned levels, unsigned up) {
    if (down < 2) throw InputError{"a router needs 2 or more children"};
    if (up > down) throw InputError{"a router may have no more ports up than down; lower U"};
    Topology topology = blank_topology(tree_census(down, levels, up));
    const HTree plan{down, levels};
    constexpr Point spacing{0.25, 0.25};

    // A subtree has several routers at its top, side by side: `up` times as many as each of its children has.
    auto tops = static_cast<unsigned>(std::lround(std::pow(up, levels - 1)));
    if (levels > 1 && (down % 2 == 0)) topology.bisection = tops * down;
    RouterId first_parent = 0;
    RouterId router = 0;
    for (unsigned level = 0, subtrees = 1; level < levels; ++level, subtrees *= down, tops /= up) {
        const RouterId first = router;
        const Block cluster = Block::exactly(tops);
        for (unsigned subtree = 0; subtree < subtrees; ++subtree) {
            for (unsigned top = 0; top < tops; ++top, ++router) {
                topology.routers[router].position =
                    plan.middle(levels - level, subtree) + cluster.offset(top) * spacing;
                for (unsigned port = 0; level > 0 && port < up; ++port) {
                    const RouterId parent = first_parent + (subtree / down * up + port) * tops + top;
                    join(topology, {router, down + port}, {parent, subtree % down});
                }
            }
        }
        first_parent = first;
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Port port{first_parent + node / down, node % down};
        attach(topology, node, port, port, plan.middle(0, node));
    }
    topology.parameters = {down, levels, up};
    topology.diameter = 2 * (levels - 1);
    topology.symmetric = true;
    return topology;
}

}  // namespace

Topology make_tree(std::string_view shape) {
    const auto numbers = parse_numbers(shape, "K,N");
    return tree_of(numbers[0], numbers[1], 1);
}

Topology make_tree4(std::string_view shape) {
    const unsigned down = parse_numbers(shape, "K")[0];
    if (down < 2) throw InputError{"a router needs 2 or more children"};
    constexpr unsigned parents = 2;
    const double leaves = std::pow(down, 2);
    Topology topology = blank_topology({leaves * down, leaves + (parents + 1) * down, 4 * parents * leaves});
    const HTree plan{down, 3};
    const auto place = [&](RouterId router, unsigned height, unsigned subtree, Point offset) {
        topology.routers[router].position = plan.middle(height, subtree) + offset * Point{0.25, 0.25};
    };
    const RouterId first_leaf = (parents + 1) * down;
    for (RouterId root = 0; root < down; ++root) place(root, 3, 0, Block::exactly(down).offset(root));
    for (unsigned middle = 0; middle < parents * down; ++middle) {
        const RouterId router = down + middle;
        const unsigned subtree = middle / parents;
        place(router, 2, subtree, Block::exactly(parents).offset(middle % parents));
        for (unsigned port = 0; port < down; ++port) {
            join(topology, {router, down + port}, {port, middle});
            join(topology, {router, port}, {first_leaf + subtree * down + port, down + middle % parents});
        }
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Port port{first_leaf + node / down, node % down};
        place(port.router, 1, node / down, {});
        attach(topology, node, port, port, plan.middle(0, node));
    }
    topology.diameter = 4;
    topology.symmetric = true;
    return topology;
}

Topology make_fat_tree(std::string_view shape) {
    const auto numbers = parse_numbers(shape, "K,N[,U]");
    return tree_of(numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : numbers[0]);
}

}  // namespace weft

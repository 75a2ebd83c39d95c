#pragma once

#include <cstdint>
#include <utility>
#include <vector>

/// Rows of `count` arbiters, each among `size` askers. The asker with the lowest cost wins, and confirm()
/// tells an arbiter that its grant was used.
namespace weft {

class RoundRobinArbiters {
public:
    RoundRobinArbiters(unsigned count, unsigned size) : next_(count), size_{size} {}

    [[nodiscard]] unsigned cost(unsigned arbiter, unsigned asker) const {
        return asker - next_[arbiter];  // wraps round for those before the pointer
    }
    void confirm(unsigned arbiter, unsigned winner) { next_[arbiter] = winner + 1 == size_ ? 0 : winner + 1; }

    /// Moves on by one, whoever has won.
    void advance(unsigned arbiter) { confirm(arbiter, next_[arbiter]); }

private:
    std::vector<unsigned> next_;
    unsigned size_;
};

/// They grant whoever they served least recently. At first the highest index leads.
class MatrixArbiters {
public:
    MatrixArbiters(unsigned count, unsigned size) : last_grant_(std::size_t{count} * size), size_{size} {}

    [[nodiscard]] std::int64_t cost(unsigned arbiter, unsigned asker) const {
        const std::int64_t last = last_grant_[arbiter * size_ + asker];
        return last != 0 ? last : -std::int64_t{asker};
    }
    void confirm(unsigned arbiter, unsigned winner) { last_grant_[arbiter * size_ + winner] = ++grants_; }

private:
    std::vector<std::int64_t> last_grant_;
    std::size_t size_;
    std::int64_t grants_ = 0;
};

/// An arbiter for each group of neighbouring askers, and one above that chooses among the groups.
template <class Level>
class TreeArbiters {
public:
    TreeArbiters(unsigned count, unsigned size, unsigned groups)
        : groups_{groups},
          members_{(size + groups - 1) / groups},
          upper_{count, groups},
          lower_{count * groups, members_} {}

    [[nodiscard]] auto cost(unsigned arbiter, unsigned asker) const {
        const unsigned group = asker / members_;
        return std::pair{upper_.cost(arbiter, group),
                         lower_.cost(arbiter * groups_ + group, asker % members_)};
    }
    void confirm(unsigned arbiter, unsigned winner) {
        upper_.confirm(arbiter, winner / members_);
        lower_.confirm(arbiter * groups_ + winner / members_, winner % members_);
    }

private:
    unsigned groups_;
    unsigned members_;
    Level upper_;
    Level lower_;
};

}  // namespace weft

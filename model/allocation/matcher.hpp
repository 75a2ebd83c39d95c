#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <weft/config/network_spec.hpp>

namespace weft {

/// An input's wish for an output.
struct Edge {
    std::uint16_t input;
    std::uint16_t output;
    std::uint16_t rank;      ///< The lowest wins, where the matcher knows priorities.
    std::uint16_t tiebreak;  ///< Decides between an input's wishes for one output.
    std::uint32_t request;   ///< The caller's.
};

/// A matching algorithm that has no round-robin pointers, for an Allocator to use in place of its own.
class Matcher {
public:
    virtual ~Matcher() = default;

    void add(const Edge& edge) { edges_.push_back(edge); }

    /// Of the edges added since the last call, some that share no input or output, in order of `request`.
    std::span<const Edge> match();

protected:
    Matcher(unsigned inputs, unsigned outputs) : taken_inputs_(inputs), taken_outputs_(outputs) {}

    [[nodiscard]] bool is_open(const Edge& edge) const {
        return taken_inputs_[edge.input] == 0 && taken_outputs_[edge.output] == 0;
    }
    void take(const Edge& edge);

private:
    /// Calls take() for each winner. `edges` is not empty, and has each pair once, in order of input.
    virtual void choose(std::vector<Edge>& edges) = 0;

    std::vector<Edge> edges_;
    std::vector<Edge> winners_;
    std::vector<std::uint8_t> taken_inputs_;
    std::vector<std::uint8_t> taken_outputs_;
};

/// Whether round-robin arbiters are not enough for `spec`.
bool needs_matcher(const AllocatorSpec& spec);

/// Nothing unless needs_matcher(). `stream` tells the random streams of a network's allocators apart.
std::unique_ptr<Matcher> make_matcher(const AllocatorSpec& spec, unsigned inputs, unsigned outputs,
                                      std::uint64_t seed, std::uint32_t stream);

}  // namespace weft

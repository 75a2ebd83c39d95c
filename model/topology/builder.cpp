#include <weft/topology/builder.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

std::vector<unsigned> parse_all(const std::vector<std::string>& words) {
    std::vector<unsigned> numbers;
    numbers.reserve(words.size());
    for (const std::string& word : words) {
        numbers.push_back(static_cast<unsigned>(parse_integer(word, 1, limits::nodes)));
    }
    return numbers;
}

void use_ports(Topology& topology, Port output, Port input) {
    unsigned& outputs = topology.routers[output.router].outputs;
    unsigned& inputs = topology.routers[input.router].inputs;
    outputs = std::max(outputs, output.index + 1);
    inputs = std::max(inputs, input.index + 1);
}

}  // namespace

Topology blank_topology(const Census& census) {
    const auto require = [](double count, unsigned limit, std::string_view what) {
        if (count <= limit) return;
        throw InputError{
            fmt::format("it would have more than the limit of {} {}; choose a smaller network", limit, what)};
    };
    require(census.nodes, limits::nodes, "nodes");
    require(census.channels, limits::channels, "channels");
    Topology topology;
    topology.routers.resize(static_cast<std::size_t>(census.routers));
    topology.terminals.resize(static_cast<std::size_t>(census.nodes));
    topology.channels.reserve(static_cast<std::size_t>(census.channels));
    topology.node_grid.sizes = {topology.nodes()};
    return topology;
}

Channel& connect(Topology& topology, Port from, Port to) {
    use_ports(topology, from, to);
    return topology.channels.emplace_back(Channel{from, to, unset_latency});
}

void join(Topology& topology, Port one, Port other, unsigned latency) {
    connect(topology, one, other).latency = latency;
    connect(topology, other, one).latency = latency;
}

void attach(Topology& topology, NodeId node, Port injection, Port ejection, Point position) {
    use_ports(topology, ejection, injection);
    topology.terminals[node] = {
        .injection = injection, .ejection = ejection, .latency = unset_latency, .position = position};
}

std::vector<unsigned> parse_sizes(std::string_view text) {
    const auto words = split(text, "xX");
    if (words.size() > limits::dimensions) {
        throw InputError{
            fmt::format("it would have more than the limit of {} dimensions", limits::dimensions)};
    }
    return parse_all(words);
}

std::vector<unsigned> parse_numbers(std::string_view text, std::string_view form) {
    const auto words = split(text, ",");
    const std::size_t fewest = split(form.substr(0, form.find('[')), ",").size();
    if (words.size() < fewest || words.size() > split(form, ",").size()) {
        throw InputError{fmt::format("write its size as {}", form)};
    }
    return parse_all(words);
}

unsigned exact_log(unsigned number, unsigned base) {
    if (base < 2) throw InputError{"a switch needs 2 or more ports"};
    unsigned exponent = 1;
    std::uint64_t power = base;
    for (; power < number; power *= base) ++exponent;
    if (power == number) return exponent;
    throw InputError{fmt::format("the number of nodes must be a power of {}, such as {}", base, power)};
}

double product(const std::vector<unsigned>& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 1.0, std::multiplies<>{});
}

}  // namespace weft

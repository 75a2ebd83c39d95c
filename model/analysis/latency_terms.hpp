#pragma once

#include <vector>

#include <weft/config/network_spec.hpp>

/// The closed form for a packet that meets no other, in cycles.
namespace weft {

struct LatencyTerms {
    double routers = 0;        ///< One for each hop.
    double links = 0;          ///< Between routers.
    double serialization = 0;  ///< A cycle for each flit.
    double first_router = 0;
    double terminal_links = 0;
    double stalls = 0;  ///< While the body waits for credits, or for a narrow link.

    /// Hops * (router + channel) + packet / bandwidth.
    [[nodiscard]] double textbook() const { return routers + links + serialization; }
    /// From creation to the tail's arrival, as a simulation measures it.
    [[nodiscard]] double total() const { return textbook() + first_router + terminal_links + stalls; }
};

/// All terms but the stalls. They are linear, so means may be given.
LatencyTerms unhindered_terms(const RouterSpec& router, double hops, double link_cycles,
                              double terminal_cycles, double flits);

/// Cycles from spending a credit for a link between routers until it can be spent again.
unsigned credit_round_trip(const RouterSpec& router, unsigned link_latency);

/// How far a packet's tail has fallen behind, link by link. A buffer shorter than a credit's round trip
/// stalls each further bufferful. Each router lets the body catch up again, while it works on the head alone,
/// except as far as the body is still held up by credits from that router.
class Stalls {
public:
    /// Waits for credits that reach back from the last link, a bufferful for each link, to a slower one.
    struct Chain {
        double cycles;
        double per_bufferful;  ///< On the slower link.
        unsigned bufferfuls;   ///< That wait there.

        bool operator==(const Chain&) const = default;
    };

    struct Lag {
        double cycles = 0;
        std::vector<Chain> chains;

        bool operator==(const Lag&) const = default;
    };

    Stalls(const NetworkSpec& spec, unsigned flits);

    [[nodiscard]] Lag at_injection(unsigned latency) const;
    /// A flit holds the link for `flit_cycles`.
    [[nodiscard]] Lag after_link(const Lag& before, unsigned latency, double flit_cycles = 1) const;
    [[nodiscard]] double at_ejection(const Lag& before, unsigned latency) const;

private:
    [[nodiscard]] Lag for_credits(unsigned round_trip) const;

    RouterSpec router_;
    unsigned buffer_;
    unsigned flits_;
};

/// The terms for a route whose links all have the spec's latencies.
LatencyTerms zero_load_terms(const NetworkSpec& spec, unsigned hops, unsigned flits);

}  // namespace weft

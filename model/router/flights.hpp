#pragma once

#include <tuple>
#include <vector>

#include <weft/core/packet_table.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

/// What a flit or a probe that finds its own way carries in its header.
struct Flight {
    RouteState state = 0;
    std::uint32_t way_back = 0;  ///< The cycles that a signal takes from here to the source.
    std::uint16_t vc = 0;        ///< The one that it would hold with buffers, as routings may ask.
};

/// The headers of flits, which like their packets stay in a table.
class Flights {
public:
    Flight& operator[](Flit flit) { return by_packet_[flit.packet][flit.behind]; }

    /// Gives a flit that sets out a fresh header.
    void launch(Flit flit, RouteState state) {
        if (flit.packet >= by_packet_.size()) by_packet_.resize(flit.packet + 1);
        std::vector<Flight>& flights = by_packet_[flit.packet];
        if (flit.behind >= flights.size()) flights.resize(flit.behind + 1);
        flights[flit.behind] = {state};
    }

private:
    std::vector<std::vector<Flight>> by_packet_;
};

/// An order of flits on which all routers agree. It has no ties: a node starts one packet a cycle at most.
struct OlderFlit {
    const PacketTable* packets;

    bool operator()(Flit a, Flit b) const {
        const Packet& first = (*packets)[a.packet];
        const Packet& second = (*packets)[b.packet];
        return std::tuple{first.precedence(), first.injected, first.source, b.behind} <
               std::tuple{second.precedence(), second.injected, second.source, a.behind};
    }
};

}  // namespace weft

#include <weft/router/drop_router.hpp>

#include <algorithm>
#include <utility>

namespace weft {

bool DropRouter::decide(Cycle now) {
    arrivals_.clear();
    take_each(inputs_, [this](unsigned input, Flit flit) {
        Flight& flight = flights_[flit];
        flight.way_back += return_delays_[input];
        arrivals_.push_back({flit, route(flit, input, flight)});
    });
    if (arrivals_.size() > 1) std::ranges::sort(arrivals_, older_, &Move::flit);
    for (const Move& each : arrivals_) {
        if (std::exchange(taken_in_[shape_.driver(each.port)], now) != now) {
            forward(each.flit, each.port);
        } else {
            nack_(each.flit, now + flights_[each.flit].way_back);
        }
    }
    return false;
}

}  // namespace weft

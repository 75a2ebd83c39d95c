#include <weft/router/circuit_router.hpp>

#include <algorithm>
#include <utility>

namespace weft {

bool CircuitRouter::decide(Cycle /*now*/) {
    for_each_occupied([this](unsigned lane) { receive(lane / circuit::lanes, lane % circuit::lanes); });
    std::erase_if(listening_, [this](Way* way) { return relay_answers(*way); });
    std::erase_if(waiting_, [this](Way* way) { return advance_probe(*way); });
    return !waiting_.empty() || !listening_.empty();
}

void CircuitRouter::receive(unsigned input, unsigned lane) {
    Way& way = ways_[input];
    const Flit flit = inputs_.pop(input * circuit::lanes + lane);
    if (lane == circuit::data) {
        forward(flit, way.output, 1);
    } else if (lane == circuit::probe) {
        way = {State::waiting, input, route(flit, input, flights_[flit]), flit};
        waiting_.insert(std::ranges::upper_bound(waiting_, flit, older_, &Way::probe), &way);
    } else {
        send_control(flit, way.output, circuit::tear_down, 1);
        std::erase(listening_, &way);
        release(way);
    }
}

bool CircuitRouter::relay_answers(Way& way) {
    Credits* const wires = outputs_.counters(way.output);
    if (std::exchange(wires[circuit::refused], 0) != 0) {
        signal(way.input, circuit::refused);
        release(way);
        return true;
    }
    if (std::exchange(wires[circuit::acknowledged], 0) != 0) {
        signal(way.input, circuit::acknowledged);
        way.state = State::connected;
    }
    // One that comes before the acknowledgement was meant for an earlier circuit.
    if (std::exchange(wires[circuit::wanted], 0) != 0) ask_for_release(way);
    return way.state != State::reserved && context_.spec.flow.circuit_hold == 0;
}

bool CircuitRouter::advance_probe(Way& way) {
    Way*& holder = holders_[shape_.driver(way.output)];
    if (holder == nullptr) {
        holder = &way;
        way.state = State::reserved;
        listening_.push_back(&way);
        send_control(way.probe, way.output, circuit::probe, stages);
        return true;
    }
    if (holder->state == State::reserved && older_(holder->probe, way.probe)) {
        signal(way.input, circuit::refused);
        way.state = State::idle;
        return true;
    }
    if (context_.spec.flow.circuit_hold != 0) ask_for_release(*holder);
    return false;
}

void CircuitRouter::ask_for_release(Way& way) {
    if (way.state != State::connected) return;
    way.state = State::wanted;
    signal(way.input, circuit::wanted);
}

void CircuitRouter::release(Way& way) {
    holders_[shape_.driver(way.output)] = nullptr;
    way.state = State::idle;
}

}  // namespace weft

#include <weft/router/sorted_queues.hpp>

#include <weft/router/stage_timing.hpp>

namespace weft {

SortedQueues::SortedQueues(RouterId id, const RouterShape& shape, RouterContext& context)
    : context_{context},
      id_{id},
      words_{words_for(shape.inputs * context.port_vcs)},
      head_stages_{StageTiming::head_delay(context.spec.router) -
                   StageTiming::longest_crossing(context.spec.router) - 1},
      crossing_{StageTiming::longest_crossing(context.spec.router)},
      inputs_{shape.inputs * context.port_vcs, context.lane_flits, context.arena},
      outputs_{shape.outputs, context.port_vcs, context.spec.buffer, context.spec.router.vc_release,
               context.arena},
      selector_{id, inputs_.lanes(), outputs_, context},
      routes_(inputs_.lanes()),
      exits_(shape.outputs) {
    const auto narrow = [](unsigned value) { return static_cast<std::uint16_t>(value); };
    queues_.reserve(std::size_t{inputs_.lanes()} * shape.outputs);
    for (unsigned lane = 0; lane < inputs_.lanes(); ++lane) {
        for (unsigned output = 0; output < shape.outputs; ++output) {
            queues_.push_back({.input = narrow(lane / context.port_vcs),
                               .vc = narrow(lane % context.port_vcs),
                               .output = narrow(output),
                               .driver = narrow(shape.driver(output))});
        }
    }
}

SortedQueues::Queue& SortedQueues::queue_for(unsigned lane, Cycle now) {
    Route& route = routes_[lane];
    if (route.queue != nullptr) return *route.queue;
    Queue* const of_lane = &queues_[lane * exits_.size()];
    Packet& packet = context_.packets[inputs_.front(lane).packet];
    const unsigned first_vc = packet.virtual_network * context_.spec.vcs;
    const auto vc = static_cast<std::uint16_t>(of_lane->vc - first_vc);
    const Position at{id_, packet.destination, packet.route_state, of_lane->input, vc, now};
    Hops& hops = context_.workspace().hops;
    hops.clear();
    context_.routing.route(at, hops);
    if (hops.size() != 1) selector_.offer(lane, at, first_vc, hops);
    ++packet.routers;
    packet.route_state = hops.front().state;
    route = {of_lane + hops.front().port, hops.front().vcs << first_vc, true};
    return *route.queue;
}

Cycle SortedQueues::join(unsigned lane, Queue& queue, Cycle now) {
    Route& route = routes_[lane];
    const Entry entry{inputs_.pop(lane), route.vcs, now, now + (route.at_head ? head_stages_ : 0), 0};
    route.at_head = false;
    if (entry.flit.is_tail()) route.queue = nullptr;

    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
    }
    const std::uint32_t place = vacant_.back();
    vacant_.pop_back();
    entries_[place] = entry;
    if (queue.fill == 0) waiting_.push_back(&queue);
    (queue.fill++ == 0 ? queue.front : entries_[queue.back].next) = place;
    queue.back = place;
    ++exits_[queue.output].fill;
    return entry.ready;
}

std::pair<Flit, unsigned> SortedQueues::pop(Queue& queue) {
    const Entry& first = entries_[queue.front];
    Exit& exit = exits_[queue.output];
    unsigned vc = queue.output_vc;
    if (vc == none) {
        const Mask free = outputs_.available(queue.output) & first.vcs;
        vc = first_from(outputs_.with_room(queue.output, free, 1), exit.next_vc);
        exit.next_vc = vc + 1;
        outputs_.take(queue.output, vc);
    }
    outputs_.spend(queue.output, vc, first.flit.is_tail());
    queue.output_vc = first.flit.is_tail() ? none : static_cast<std::uint16_t>(vc);
    vacant_.push_back(queue.front);
    queue.front = first.next;
    --queue.fill;
    --exit.fill;
    return {first.flit, vc};
}

bool SortedQueues::tidy() {
    std::erase_if(waiting_, [](const Queue* queue) { return queue->fill == 0; });
    Mask left = 0;
    for (unsigned word = 0; word < words_; ++word) left |= inputs_.occupied(word);
    return left != 0 || !waiting_.empty();
}

std::vector<Gauge> SortedQueues::gauges() const {
    std::vector<Gauge> gauges;
    for (unsigned output = 0; output < exits_.size(); ++output) {
        gauges.push_back(
            {"out" + std::to_string(output) + "_queue", 32, [this, output] { return fill_for(output); }});
    }
    return gauges;
}

}  // namespace weft

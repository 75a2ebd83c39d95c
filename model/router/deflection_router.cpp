#include <weft/router/deflection_router.hpp>

#include <algorithm>

namespace weft {
namespace {

/// A node's packets fall into classes by the cycle in which they left, so that few are golden at once.
constexpr Cycle golden_classes = 16;

/// With more nodes, a look-up misses the cache and is slower than routing.
constexpr unsigned most_known = 256;

}  // namespace

DeflectingRouter::DeflectingRouter(RouterId id, const RouterShape& shape, RouterContext& context,
                                   const Wiring& wiring, const Routing& minimal)
    : BufferlessRouter{id, shape, context, context.spec.buffer},
      minimal_{minimal},
      known_(context.nodes <= most_known ? context.nodes : 0) {
    for (const Wiring::Link& link : wiring.inputs()[id]) from_routers_ |= bit(link.port);
    for (const Wiring::Link& link : wiring.outputs()[id]) links_ |= bit(link.port);
}

Mask DeflectingRouter::find_nearer(NodeId destination) {
    context_.workspace().hops.clear();
    minimal_.route({id_, destination}, context_.workspace().hops);
    Mask nearer = 0;
    for (const Hop& hop : context_.workspace().hops) nearer |= bit(hop.port);
    if (!known_.empty()) known_[destination] = nearer;
    return nearer;
}

inline DeflectingRouter::Contender DeflectingRouter::contender(unsigned input) {
    const Flit flit = inputs_.front(input);
    const NodeId destination = context_.packets[flit.packet].destination;
    const Mask known = known_.empty() ? 0 : known_[destination];
    return {flit, known != 0 ? known : find_nearer(destination), input};
}

void DeflectingRouter::collect_arrivals() {
    contenders_.clear();
    for (const unsigned input : BitsOf{inputs_.occupied(0) & from_routers_}) {
        contenders_.push_back(contender(input));
        inputs_.pop(input);
    }
}

const std::vector<DeflectingRouter::Contender>& DeflectingRouter::newcomers() {
    newcomers_.clear();
    for (const unsigned input : BitsOf{inputs_.occupied(0)}) newcomers_.push_back(contender(input));
    if (newcomers_.size() > 1) std::ranges::sort(newcomers_, older_, &Contender::flit);
    return newcomers_;
}

void DeflectingRouter::inject(const Contender& newcomer) {
    inputs_.pop(newcomer.input);
    return_credit(newcomer.input);
}

unsigned DeflectingRouter::any_of(Mask outputs) {
    for (unsigned skip = random_.below(std::popcount(outputs)); skip != 0; --skip) outputs &= outputs - 1;
    return lowest(outputs);
}

bool BlessRouter::decide(Cycle /*now*/) {
    Mask free = ~Mask{0};
    const auto send = [&](const Contender& each) {
        const unsigned output =
            (each.nearer & free) != 0 ? lowest(each.nearer & free) : any_of(links_ & free);
        free ^= bit(output);
        forward(each.flit, output);
    };
    collect_arrivals();
    if (contenders_.size() > 1) std::ranges::sort(contenders_, older_, &Contender::flit);
    for (const Contender& each : contenders_) send(each);
    for (const Contender& each : newcomers()) {
        if (((is_home(each) ? each.nearer : links_) & free) == 0) continue;
        inject(each);
        send(each);
    }
    return inputs_.occupied(0) != 0;
}

bool MinbdRouter::decide(Cycle now) {
    if (now >= epoch_end_) {
        const Cycle turn = now / epoch_;
        epoch_end_ = (turn + 1) * epoch_;
        golden_source_ = static_cast<NodeId>(turn % nodes_);
        golden_class_ = turn / nodes_ % golden_classes;
    }
    ejected_once_ = ejected_twice_ = 0;
    collect_arrivals();
    for (Contender& each : contenders_) mark_golden(each);
    if (contenders_.size() > 1) {
        // The first that is not golden is the silver flit.
        const auto silver = contenders_.begin() + random_.below(contenders_.size());
        std::rotate(contenders_.begin(), silver, contenders_.end());
        put_golden_first();
    }
    std::size_t staying = 0;
    for (const Contender& each : contenders_) {
        if (!eject(each)) contenders_[staying++] = each;
    }
    contenders_.resize(staying);
    unpark(now);
    admit_newcomers();
    put_golden_first();
    allocate(now);
    if (!side_buffer_.empty()) busy_until_ = now + 1;
    return inputs_.occupied(0) != 0 || !side_buffer_.empty();
}

void MinbdRouter::mark_golden(Contender& contender) const {
    const Packet& packet = context_.packets[contender.flit.packet];
    contender.golden = packet.source == golden_source_ && packet.injected % golden_classes == golden_class_;
}

void MinbdRouter::put_golden_first() {
    if (std::ranges::none_of(contenders_, &Contender::golden)) return;
    std::ranges::stable_sort(contenders_, [this](const Contender& a, const Contender& b) {
        return a.golden && (!b.golden || older_(a.flit, b.flit));
    });
}

bool MinbdRouter::eject(const Contender& contender) {
    if (!is_home(contender) || (ejected_twice_ & contender.nearer) != 0) return false;
    ejected_twice_ |= ejected_once_ & contender.nearer;
    ejected_once_ |= contender.nearer;
    forward(contender.flit, lowest(contender.nearer));
    return true;
}

void MinbdRouter::unpark(Cycle now) {
    if (side_buffer_.empty() || side_buffer_.front().ready > now) return;
    if (!has_gap()) {
        if (++waited_ <= patience || contenders_.back().golden) return;
        side_buffer_.push_back({contenders_.back(), now + stages});
        contenders_.pop_back();
    }
    waited_ = 0;
    Contender first = side_buffer_.front().contender;
    side_buffer_.pop_front();
    mark_golden(first);
    if (!eject(first)) contenders_.push_back(first);
}

void MinbdRouter::admit_newcomers() {
    for (Contender each : newcomers()) {
        if (eject(each)) {
            inject(each);
        } else if (!is_home(each) && has_gap()) {
            inject(each);
            mark_golden(each);
            contenders_.push_back(each);
        }
    }
}

void MinbdRouter::allocate(Cycle now) {
    Mask free = links_;
    bool may_park = side_buffer_.size() < context_.spec.flow.side_buffer;
    for (const Contender& each : contenders_) {
        const Mask nearer = each.nearer & free;
        if (nearer == 0 && may_park && !each.golden && !is_home(each)) {
            side_buffer_.push_back({each, now + stages});
            may_park = false;
            continue;
        }
        const unsigned output = nearer != 0 ? lowest(nearer) : any_of(free);
        free ^= bit(output);
        forward(each.flit, output);
    }
}

}  // namespace weft

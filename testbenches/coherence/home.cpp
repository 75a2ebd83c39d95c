#include "testbenches/coherence/home.hpp"

#include "testbenches/coherence/cache_controller.hpp"

namespace weft::coherence {
namespace {

using Word = std::uint32_t;

Lock lock_for(const Payload& payload, bool is_atomic) {
    if (is_atomic) return payload.is_write() ? Lock::write_alone : Lock::read_alone;
    return payload.is_write() ? Lock::write : Lock::read;
}

}  // namespace

Home::Home(TargetPort& port, std::unique_ptr<Tracker> tracker, Post& post,
           const std::vector<CacheController*>& caches)
    : port_{port},
      range_{port.cacheable_range().value()},
      caches_{caches},
      controller_{port.node(), std::move(tracker), post, *this},
      memory_{port} {
    port.set_gate(*this);
}

Address Home::outer(Address inner) const {
    if (range_.is_absolute) return inner;
    const Address offset = inner - range_.target_base;
    return range_.base + (offset / range_.grain * range_.ways + range_.way) * range_.grain +
           offset % range_.grain;
}

Address Home::inner(Address outer) const {
    if (range_.is_absolute) return outer;
    const Address offset = outer - range_.base;
    return range_.target_base + offset / range_.grain / range_.ways * range_.grain + offset % range_.grain;
}

void Home::access(Intent intent, const Message& message) {
    Message& kept = line_accesses_.take();
    kept = message;
    const auto command = intent == Intent::read ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND;
    memory_.call(command, inner(message.line), kept.bytes, [this, intent, &kept] {
        controller_.memory_done(intent, kept);
        line_accesses_.give_back(kept);
    });
}

// A visit joins the queues of all its lines in one step, so two visits never wait for each other.
void Home::arrive(Piece& piece) {
    const Payload& payload = *piece.payload;
    const Address first = outer(piece.address);
    const auto lines =
        static_cast<unsigned>((first % line_bytes + span_of(payload) + line_bytes - 1) / line_bytes);
    Visit& visit = visits_[&piece] = {&piece, payload.get_extension<AtomicExtension>(), line_of(first), lines,
                                      lines + 1};
    waiting_.push_back(&visit);
    const auto count_down = [this, &visit] {
        if (--visit.unlocked == 0) admit_in_order();
    };
    for (Address index = 0; index < lines; ++index) {
        controller_.lock(visit.first_line + index * line_bytes, lock_for(payload, visit.atomic != nullptr),
                         count_down);
    }
    count_down();
}

// The base protocol keeps an initiator's overlapping requests in order.
void Home::admit_in_order() {
    while (!waiting_.empty() && waiting_.front()->unlocked == 0) {
        Visit& visit = *waiting_.front();
        waiting_.pop_front();
        if (visit.atomic != nullptr) {
            begin_atomic(visit);
            continue;
        }
        for (Address index = 0; index < visit.lines && visit.piece->payload->is_write(); ++index) {
            controller_.break_reservations(visit.first_line + index * line_bytes);
        }
        port_.dispatch(*visit.piece);
    }
}

void Home::leave(Piece& piece, const sc_core::sc_time& delay) {
    if (memory_.take_answer(piece, delay)) return;
    const Visit visit = visits_.extract(&piece).mapped();
    port_.respond(piece, delay);
    for (Address index = 0; index < visit.lines; ++index)
        controller_.unlock(visit.first_line + index * line_bytes);
}

void Home::begin_atomic(Visit& visit) {
    port_.begin(*visit.piece);
    memory_.call(tlm::TLM_READ_COMMAND, visit.piece->address, visit.word, [this, &visit] { modify(visit); });
}

void Home::modify(Visit& visit) {
    AtomicExtension& atomic = *visit.atomic;
    std::uint8_t* const data = visit.piece->payload->get_data_ptr();
    const auto old = std::bit_cast<Word>(visit.word);
    atomic.result = old;
    if (atomic.operation == Atomic::load_reserved) {
        atomic.ticket = controller_.reserve(visit.first_line);
        std::memcpy(data, &old, sizeof old);
        return answer_atomic(visit);
    }
    if (atomic.operation == Atomic::store_conditional) {
        atomic.result = controller_.honours(visit.first_line, atomic.ticket) ? 0 : 1;
        if (atomic.result != 0) return answer_atomic(visit);
    }
    Word operand = 0;
    std::memcpy(&operand, data, sizeof operand);
    visit.word = std::bit_cast<decltype(visit.word)>(apply(atomic.operation, old, operand));
    controller_.break_reservations(visit.first_line);
    memory_.call(tlm::TLM_WRITE_COMMAND, visit.piece->address, visit.word,
                 [this, &visit] { answer_atomic(visit); });
}

void Home::answer_atomic(Visit& visit) {
    visit.piece->payload->set_response_status(tlm::TLM_OK_RESPONSE);
    leave(*visit.piece, sc_core::SC_ZERO_TIME);
}

void Home::debugged(Payload& payload, std::uint64_t address, unsigned bytes) {
    const Address first = outer(address);
    for (Address line = line_of(first); line < first + bytes; line += line_bytes) {
        const Address from = std::max(line, first);
        const std::size_t length = std::min(line + line_bytes, first + bytes) - from;
        std::uint8_t* const data = payload.get_data_ptr() + (from - first);
        for (CacheController* cache : caches_) {
            Line* way = cache->holding(line);
            if (way != nullptr && payload.is_read()) std::memcpy(data, &way->bytes[from - line], length);
            if (way != nullptr && payload.is_write()) std::memcpy(&way->bytes[from - line], data, length);
        }
    }
}

}  // namespace weft::coherence

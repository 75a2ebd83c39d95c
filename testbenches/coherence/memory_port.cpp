#include "testbenches/coherence/memory_port.hpp"

#include <utility>

namespace weft::coherence {
namespace {

using sc_core::sc_time;
using Word = MemoryPort::Word;

void catch_up(sc_time& ahead) {
    if (ahead != sc_core::SC_ZERO_TIME) sc_core::wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
}

std::span<std::byte> bytes_of(Word& word, unsigned size) {
    return std::as_writable_bytes(std::span{&word, 1}).first(size);
}

}  // namespace

MemoryPort::MemoryPort(Domain& domain, std::uint32_t node, unsigned cache_bytes, unsigned ways,
                       Socket& socket)
    : domain_{domain}, socket_{socket}, cache_{node, cache_bytes, ways, domain.post(), [this] {
                                                   filled_.notify();
                                               }} {
    if (cache_bytes != 0) domain.add(cache_);
}

// A run may end in the middle of an atomic, and the payload would delete the extension.
MemoryPort::~MemoryPort() {
    payload_.clear_extension(&extension_);
}

Line* MemoryPort::cached(Word address, Intent intent, sc_time& ahead) {
    CacheLines& lines = cache_.lines();
    if (Line* way = lines.hit(address, 1, intent)) return way;
    const Address line = line_of(address);
    Agent* home = lines.empty() || line == uncached_line_ ? nullptr : domain_.home_of(line, line_bytes);
    if (home == nullptr) return nullptr;
    catch_up(ahead);
    cache_.request(line, intent, *home);
    sc_core::wait(filled_);
    return lines.hit(address, 1, intent);
}

std::optional<Word> MemoryPort::load(Word address, unsigned size, sc_time& ahead) {
    if (const Line* way = cached(address, Intent::read, ahead)) return way->read(address, size);
    Word value = 0;
    if (!transport(tlm::TLM_READ_COMMAND, address, bytes_of(value, size), ahead)) return std::nullopt;
    return value;
}

bool MemoryPort::store(Word address, unsigned size, Word value, sc_time& ahead) {
    Line* way = cached(address, Intent::write, ahead);
    if (way == nullptr) return transport(tlm::TLM_WRITE_COMMAND, address, bytes_of(value, size), ahead);
    way->write(address, size, value);
    return true;
}

std::optional<Word> MemoryPort::atomic(Atomic operation, Word address, Word operand, sc_time& ahead) {
    const bool reserves = operation == Atomic::load_reserved;
    const bool is_conditional = operation == Atomic::store_conditional;
    if (reserves) reserved_address_ = address;
    if (is_conditional && std::exchange(reserved_address_, std::nullopt) != address) return 1;

    Line* way = cached(address, reserves ? Intent::read : Intent::write, ahead);
    if (way == nullptr) return atomic_at_home(operation, address, operand, ahead);
    const Word old = way->read(address, sizeof(Word));
    if (reserves) {
        cache_.reserve(line_of(address));
        return old;
    }
    if (is_conditional && !cache_.has_reserved(line_of(address))) return 1;
    way->write(address, sizeof(Word), apply(operation, old, operand));
    return is_conditional ? 0 : old;
}

std::optional<Word> MemoryPort::atomic_at_home(Atomic operation, Word address, Word operand, sc_time& ahead) {
    if (domain_.home_of(address, sizeof(Word)) == nullptr) {
        refusal_ = "atomics need a memory at that address";
        return std::nullopt;
    }
    extension_.operation = operation;
    payload_.set_extension(&extension_);
    const auto command = operation == Atomic::load_reserved ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND;
    const bool done = transport(command, address, bytes_of(operand, sizeof(Word)), ahead);
    payload_.clear_extension(&extension_);
    return done ? std::optional{extension_.result} : std::nullopt;
}

bool MemoryPort::transport(tlm::tlm_command command, Word address, std::span<std::byte> bytes,
                           sc_time& ahead) {
    // Others must see a device's side effects in the order of time.
    catch_up(ahead);
    payload_.set_command(command);
    payload_.set_address(address);
    payload_.set_data_ptr(reinterpret_cast<unsigned char*>(bytes.data()));
    payload_.set_data_length(bytes.size());
    payload_.set_streaming_width(bytes.size());
    payload_.set_dmi_allowed(false);
    payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    socket_->b_transport(payload_, ahead);
    if (payload_.is_response_ok()) return true;
    refusal_ = payload_.get_response_status() == tlm::TLM_ADDRESS_ERROR_RESPONSE
                   ? "nothing is mapped at that address"
                   : "the device answered " + payload_.get_response_string();
    return false;
}

}  // namespace weft::coherence

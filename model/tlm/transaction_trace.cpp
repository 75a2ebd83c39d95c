#include <weft/tlm/transaction_trace.hpp>

#include <weft/fabric/process.hpp>

namespace weft {

TransactionTrace::TransactionTrace(const Interconnect& interconnect, const std::string& scope)
    : interconnect_{interconnect}, scope_{scope} {
    spawn_method(sc_core::sc_gen_unique_name("weft_trace"), due_, [this] { update(); });
}

void TransactionTrace::add_to(sc_core::sc_trace_file* file) const {
    const auto add = [&](const Signals& signals, const std::string& prefix) {
        sc_core::sc_trace(file, signals.count, prefix + "count");
        sc_core::sc_trace(file, signals.command, prefix + "command", 2);
        sc_core::sc_trace(file, signals.address, prefix + "address");
        sc_core::sc_trace(file, signals.length, prefix + "length");
    };
    add(request_, scope_ + ".request_");
    sc_core::sc_trace(file, packet_, scope_ + ".request_packet", 48);
    add(response_, scope_ + ".response_");
    sc_core::sc_trace(file, response_.status, scope_ + ".response_status");
}

void TransactionTrace::request(const Payload& payload, std::uint64_t address, Ticks time) {
    show_at(time, request_, payload, address);
}

void TransactionTrace::response(const Payload& payload, std::uint64_t address, Ticks time) {
    show_at(time, response_, payload, address);
}

void TransactionTrace::show_at(Ticks time, Signals& signals, const Payload& payload, std::uint64_t address) {
    const Signals values{0, address, payload.get_data_length(), payload.get_command(),
                         payload.get_response_status()};
    pending_.emplace(time, std::pair{&signals, values});
    due_.notify(interconnect_.until(time));
}

void TransactionTrace::update() {
    while (!pending_.empty() && pending_.begin()->first <= interconnect_.now()) {
        auto& [signals, values] = pending_.begin()->second;
        values.count = signals->count + 1;
        *signals = values;
        pending_.erase(pending_.begin());
    }
    if (!pending_.empty()) due_.notify(interconnect_.until(pending_.begin()->first));
}

}  // namespace weft

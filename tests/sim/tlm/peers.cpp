#include "tests/sim/tlm/peers.hpp"

#include <tlm_utils/passthrough_target_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <utility>

#include <weft/fabric/process.hpp>

#include "testbenches/tlm/access.hpp"

namespace weft::test {
namespace {

using sc_core::sc_time_stamp;
using sc_core::SC_ZERO_TIME;
using namespace tlm;

TLM_DECLARE_EXTENDED_PHASE(IGNORABLE);

/// Often none, mostly short and off the clock's edges, now and then very long.
sc_time random_delay(Random& random) {
    if (random.chance(0.4)) return SC_ZERO_TIME;
    return ns(random.chance(0.03) ? 700 : random.below(80) / 4.0);
}

}  // namespace

void Monitor::check(bool holds, const char* rule) const {
    if (!holds) expect(false, std::string{rule} + " on " + name());
}

void Monitor::check_fresh(const Payload& payload) const {
    check(payload.get_response_status() == TLM_INCOMPLETE_RESPONSE, "a new request is incomplete");
    check(!payload.is_dmi_allowed(), "a new request has no DMI hint");
    check(!payload.has_mm() || payload.get_ref_count() > 0, "a managed payload has a reference");
    check(!hops_.contains(&payload), "a payload is in one transaction at a time");
}

void Monitor::b_transport(Payload& payload, sc_time& delay) {
    check_fresh(payload);
    check(sc_core::sc_get_current_process_handle().proc_kind() == sc_core::SC_THREAD_PROC_,
          "a thread blocks");
    const sc_time start = sc_time_stamp() + delay;
    const bool managed = payload.has_mm();
    const auto count_down = [](unsigned* count) { --*count; };
    const std::unique_ptr<unsigned, decltype(count_down)> counted{&++blocking_};
    forward().b_transport(payload, delay);
    check(sc_time_stamp() + delay >= start, "time does not fall");
    check(payload.has_mm() == managed, "a lent manager is taken away again");
}

void Monitor::move(const Payload& payload, const tlm_phase& phase, const sc_time& delay) {
    const sc_time time = sc_time_stamp() + delay;
    if (phase == IGNORABLE) return;
    if (phase == BEGIN_REQ) {
        check_fresh(payload);
        check(payload.has_mm(), "a non-blocking payload has a manager");
        check(request_ == nullptr, "one request is open at a time");
        check(!weft_requests || time >= request_ended_, "a request waits for the time of END_REQ");
        request_ = &payload;
        hops_[&payload] = {phase, time};
        return;
    }
    check(hops_.contains(&payload), "a phase belongs to an open transaction");
    Hop& hop = hops_[&payload];
    check(phase > hop.phase && (phase != END_RESP || hop.phase == BEGIN_RESP), "phases come in order");
    check(time >= hop.time, "time does not fall");
    hop = {phase, time};
    if (request_ == &payload) {
        request_ = nullptr;
        request_ended_ = time;
    }
    if (phase == BEGIN_RESP) {
        check(response_ == nullptr, "one response is open at a time");
        check(weft_requests || time >= response_ended_, "a response waits for the time of END_RESP");
        response_ = &payload;
    } else if (phase == END_RESP) {
        response_ = nullptr;
        response_ended_ = time;
        hops_.erase(&payload);
    }
}

tlm_sync_enum Monitor::pass(Payload& payload, tlm_phase& phase, sc_time& delay,
                            const std::function<tlm_sync_enum()>& call) {
    check(!std::exchange(in_call_, true), "no call is made within another");
    const auto before = std::tuple{phase, delay};
    move(payload, phase, delay);
    const tlm_sync_enum answer = call();
    in_call_ = false;
    check(delay >= std::get<sc_time>(before), "a delay only rises");
    if (answer == TLM_ACCEPTED) check(std::tuple{phase, delay} == before, "accepting changes nothing");
    if (answer == TLM_UPDATED) move(payload, phase, delay);
    if (answer == TLM_COMPLETED && std::get<tlm_phase>(before) != END_RESP) {
        if (std::get<tlm_phase>(before) != BEGIN_RESP) move(payload, BEGIN_RESP, delay);
        move(payload, END_RESP, delay);
    }
    return answer;
}

tlm_sync_enum Monitor::nb_transport_fw(Payload& payload, tlm_phase& phase, sc_time& delay) {
    check(phase != END_REQ && phase != BEGIN_RESP, "a forward phase");
    try {
        return pass(payload, phase, delay, [&] { return forward().nb_transport_fw(payload, phase, delay); });
    } catch (const sc_core::sc_report&) {  // a socket without the callback: the call never happened
        in_call_ = false;
        request_ = nullptr;
        hops_.erase(&payload);
        throw;
    }
}

tlm_sync_enum Monitor::nb_transport_bw(Payload& payload, tlm_phase& phase, sc_time& delay) {
    check(phase != BEGIN_REQ && phase != END_RESP, "a backward phase");
    return pass(payload, phase, delay, [&] { return backward().nb_transport_bw(payload, phase, delay); });
}

void Access::set(tlm_command command, std::uint64_t address, Bytes bytes) {
    data = std::move(bytes);
    prepare(*this, command, address, data);
    stamp().echo = 0;
}

Initiator::Initiator(const sc_core::sc_module_name& name, Ending ending, std::uint64_t seed)
    : sc_module{name}, ending_{ending}, random_{seed, Random::Purpose::testbench, 1} {
    socket.bind(*this);
    spawn_method("end_response", response_due_, [this] { end_response(); });
}

Access& Initiator::allocate() {
    if (spare_.empty()) spare_.push_back(&all_.emplace_back());
    Access& access = *spare_.back();
    spare_.pop_back();
    access.set_mm(this);
    access.acquire();
    return access;
}

void Initiator::request(Access& access, sc_time delay) {
    request_ = &access;
    tlm_phase phase = BEGIN_REQ;
    expect(socket->nb_transport_fw(access, phase, delay) == TLM_ACCEPTED, "a request is accepted");
    phase = IGNORABLE;
    expect(socket->nb_transport_fw(access, phase, delay) == TLM_ACCEPTED, "an unknown phase is accepted");
    while (request_ != nullptr) wait(request_ended_);
}

tlm_sync_enum Initiator::nb_transport_bw(Payload& payload, tlm_phase& phase, sc_time& delay) {
    expect(phase != IGNORABLE, "an unknown phase is not passed on");
    if (&payload == request_) {
        request_ = nullptr;
        request_ended_.notify(delay);
    }
    if (phase == END_REQ) return TLM_ACCEPTED;
    auto& access = static_cast<Access&>(payload);
    if (access.on_response) access.on_response(access);
    const Ending ending = ending_ == Ending::any ? static_cast<Ending>(random_.below(3)) : ending_;
    if (ending == Ending::later) {
        response_ = &payload;
        response_due_.notify(delay + (hold == SC_ZERO_TIME ? random_delay(random_) : hold));
        return TLM_ACCEPTED;
    }
    payload.release();
    if (ending_ != Ending::completed) delay += random_delay(random_);
    phase = END_RESP;
    return ending == Ending::updated ? TLM_UPDATED : TLM_COMPLETED;
}

void Initiator::end_response() {
    tlm_phase phase = END_RESP;
    sc_time delay = random_delay(random_);
    socket->nb_transport_fw(*response_, phase, delay);
    response_->release();
}

template <class Socket>
Socket& Target::make_socket() {
    auto socket = std::make_unique<Socket>("socket");
    Socket& made = *socket;
    socket_ = std::move(socket);
    backward_ = [&made] { return made.operator->(); };
    return made;
}

Target::Target(const sc_core::sc_module_name& name, const TargetStyle& style)
    : sc_module{name}, style_{style}, random_{style.seed, Random::Purpose::testbench, 2} {
    const auto plug_in = [this](auto& socket, bool blocking) {
        if (blocking) socket.register_b_transport(this, &Target::b_transport);
        if (!blocking) socket.register_nb_transport_fw(this, &Target::nb_transport_fw);
    };
    if (style.plug == Plug::raw) {
        make_socket<tlm_target_socket<32>>().bind(*this);
    } else if (style.plug == Plug::simple_blocking || style.plug == Plug::simple_non_blocking) {
        plug_in(make_socket<tlm_utils::simple_target_socket<Target>>(), style.plug == Plug::simple_blocking);
    } else {
        plug_in(make_socket<tlm_utils::passthrough_target_socket<Target>>(),
                style.plug == Plug::passthrough_blocking);
    }
    spawn_method("act", due_, [this] {
        while (!agenda_.empty() && agenda_.begin()->first <= sc_time_stamp()) {
            agenda_.extract(agenda_.begin()).mapped()();
        }
        if (!agenda_.empty()) due_.notify(agenda_.begin()->first - sc_time_stamp());
    });
}

sc_time Target::pause() {
    return style_.latency ? *style_.latency : random_delay(random_);
}

void Target::after(const sc_time& delay, std::function<void()> action) {
    agenda_.emplace(sc_time_stamp() + delay, std::move(action));
    due_.notify(delay);
}

void Target::execute(Payload& payload) {
    seen.emplace_back(payload.get_address(), payload.get_data_length());
    payload.set_response_status(TLM_OK_RESPONSE);
    payload.set_dmi_allowed(true);
    if (auto* stamp = payload.get_extension<Stamp>()) stamp->echo = stamp->id + 1;
    for (unsigned index = 0; index < payload.get_data_length(); ++index) {
        const std::uint64_t address = payload.get_address() + index % payload.get_streaming_width();
        if (is_faulty(address)) payload.set_response_status(TLM_GENERIC_ERROR_RESPONSE);
        const unsigned char* enables = payload.get_byte_enable_ptr();
        if (enables != nullptr && enables[index % payload.get_byte_enable_length()] == 0) continue;
        if (payload.is_write()) bytes[address] = payload.get_data_ptr()[index];
        if (payload.is_read()) payload.get_data_ptr()[index] = bytes[address];
    }
}

void Target::b_transport(Payload& payload, sc_time& delay) {
    execute(payload);
    delay += pause();
    if (!style_.latency && random_.chance(0.3)) wait(std::exchange(delay, SC_ZERO_TIME));
}

tlm_sync_enum Target::nb_transport_fw(Payload& payload, tlm_phase& phase, sc_time& delay) {
    expect(phase != IGNORABLE, "an unknown phase is not passed on");
    if (phase == END_RESP) {
        responding_ = false;
        after(delay, [this] { respond(); });
        return random_.chance(0.5) ? TLM_ACCEPTED : TLM_COMPLETED;
    }
    expect(request_ == nullptr, "one request is open at a time behind the target's socket");
    execute(payload);
    // A target may keep a reference for longer than the transaction lasts.
    payload.acquire();
    after(delay + pause() + pause(), [&payload] { payload.release(); });

    Answer answer = style_.answer == Answer::any ? static_cast<Answer>(random_.below(5)) : style_.answer;
    if (responding_ && answer < Answer::end_request) answer = Answer::end_request;
    if (answer <= Answer::end_request) {
        if (answer != Answer::end_request || !style_.latency) delay += pause();
        if (answer == Answer::completed) return TLM_COMPLETED;
        phase = answer == Answer::end_request ? END_REQ : BEGIN_RESP;
        if (answer == Answer::end_request) respond_after(payload, delay + pause());
        responding_ |= answer == Answer::begin_response;
        return TLM_UPDATED;
    }
    request_ = &payload;
    if (answer == Answer::no_end_request) respond_after(payload, delay + pause());
    if (answer == Answer::end_request_later) end_request_then_respond(payload, delay + pause());
    if (style_.plug != Plug::raw || random_.chance(0.7)) return TLM_ACCEPTED;
    phase = IGNORABLE;
    return TLM_UPDATED;
}

void Target::end_request_then_respond(Payload& payload, const sc_time& delay) {
    after(delay, [this, &payload] {
        tlm_phase phase = IGNORABLE;
        sc_time later = style_.latency ? SC_ZERO_TIME : pause();
        if (style_.plug == Plug::raw) backward().nb_transport_bw(payload, phase, later);
        phase = END_REQ;
        request_ = nullptr;
        backward().nb_transport_bw(payload, phase, later);
        respond_after(payload, later + pause());
    });
}

void Target::respond_after(Payload& payload, const sc_time& delay) {
    after(delay, [this, &payload] {
        responses_.push_back(&payload);
        respond();
    });
}

void Target::respond() {
    while (!responding_ && !responses_.empty()) {
        Payload& payload = *responses_.front();
        responses_.pop_front();
        if (request_ == &payload) request_ = nullptr;
        tlm_phase phase = BEGIN_RESP;
        sc_time delay = style_.latency ? SC_ZERO_TIME : pause();
        // Like DRAMSys, the raw target overlooks TLM_COMPLETED.
        responding_ =
            backward().nb_transport_bw(payload, phase, delay) == TLM_ACCEPTED || style_.plug == Plug::raw;
    }
}

}  // namespace weft::test

#include "testbenches/riscv/core.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fabric/network.hpp>

#include "testbenches/riscv/clint.hpp"

namespace weft::riscv {
namespace {

using coherence::Atomic;
using coherence::Protocol;
using sc_core::sc_time;
using sc_core::sc_time_stamp;

constexpr Cycle short_slice = 16;
constexpr Cycle fast_quantum = 4096;

/// A core runs ahead by at most this fraction of the time since it last dealt with another.
constexpr Cycle lead_divisor = 16;

/// RISC-V promises progress to a loop of LR and SC that has at most this many instructions.
constexpr Cycle constrained_loop = 16;

coherence::Domain& domain_for(const CoreSpec& spec, BuildContext& context) {
    Network& network = context.network();
    const bool snoops = spec.coherence == Coherence::automatic ? network.topology().kind == "bus"
                                                               : spec.coherence == Coherence::snooping;
    const Protocol protocol = snoops ? Protocol::snooping : Protocol::directory;
    auto& domain = context.shared<std::optional<coherence::Domain>>();
    if (!domain)
        domain.emplace(network, protocol, make_post(protocol, network, context.first_virtual_network()));
    if (domain->protocol() != protocol)
        throw InputError{"its coherence differs from an earlier core's; give all the same"};
    return *domain;
}

}  // namespace

std::unique_ptr<Device> CoreSpec::build(BuildContext& context) const {
    return std::make_unique<Core>(context.name().c_str(), *this, context);
}

Core::Core(const sc_core::sc_module_name& name, const CoreSpec& spec, BuildContext& context)
    : Device{name},
      context_{context},
      is_endless_{spec.endless},
      id_{context.index()},
      period_{context.period().value()},
      quantum_{spec.quantum.value_or(context.network().spec().timing == Timing::fast ? fast_quantum
                                                                                     : short_slice)},
      program_{context.shared<Loader>().read(spec.program)},
      domain_{domain_for(spec, context)},
      port_{domain_, context.node(), static_cast<unsigned>(spec.data_cache), spec.ways, socket_},
      hart_{id_, static_cast<unsigned>(spec.instruction_cache), port_.cache().lines(), *this} {
    socket_.bind(context.initiator().socket);
    hart_.start_at(program_.entry);
    if (program_.tohost) port_.never_cache(*program_.tohost);
    sc_core::sc_spawn_options options;
    options.set_stack_size(1 << 20);  // with fast timing, the targets' code runs on it
    sc_core::sc_spawn([this] { run(); }, "run", &options);
}

void Core::connect(BuildContext& context) {
    domain_.settle();
    for (Clint* clint : context.devices_of<Clint>()) {
        clint_ = clint;
        interrupts_changed_ = &clint->add_hart();
    }
}

void Core::start_of_simulation() {
    at_place(context_.name(), [&] { context_.shared<Loader>().load(program_, *socket_.operator->()); });
}

void Core::run() {
    while (hart_.failure().empty()) {
        if (cycles() >= slice_end_) {
            catch_up();
            if (is_stopped_) wait(never_);
            begin_slice();
        }
        hart_.run(static_cast<unsigned>(slice_end_ - cycles()));
        if (const auto interrupts = hart_.awaited_interrupts()) sleep_until(*interrupts);
    }
    end_run(false, hart_.failure());
}

void Core::catch_up() {
    wait(ahead());
}

// A core that spins on a flag sees it change only when its slice ends. Short slices after each dealing with
// another core keep that lag to a small share of the time, and long ones in between keep the speed.
void Core::begin_slice() {
    const std::uint64_t snoops = port_.cache().counts().snoops;
    if (std::exchange(snoops_seen_, snoops) != snoops) last_shared_ = cycles();
    slice_end_ =
        cycles() + std::min(quantum_, std::max(short_slice, (cycles() - last_shared_) / lead_divisor));
}

void Core::sleep_until(Word interrupts) {
    catch_up();
    while ((pending_interrupts() & interrupts) == 0) {
        const bool has_timer = clint_ != nullptr && bits_of(interrupts, timer_interrupt, 1) != 0;
        const auto alarm = has_timer ? clint_->until_alarm(id_) : std::nullopt;
        is_halted_ = !alarm;
        if (alarm) {
            wait(*alarm, *interrupts_changed_);
        } else {
            wait(*interrupts_changed_);
        }
        idle_ += cycles_until(sc_time_stamp());
    }
    is_halted_ = false;
    last_shared_ = cycles();
    begin_slice();
}

void Core::end_run(bool passed, const std::string& message) {
    catch_up();
    context_.end_run(passed, passed ? "" : context_.name() + ": " + message);
    is_halted_ = true;
    wait(never_);
}

void Core::write_to_host(Word value) {
    if (value % 2 == 0) {
        end_run(false,
                fmt::format("a system call through tohost at pc {:#010x}; only exit is served", hart_.pc()));
    }
    end_run(value == 1, fmt::format("the program failed with code {}, through tohost", value / 2));
}

template <class Access>
auto Core::timed(Access access) {
    sc_time lead = ahead();
    const auto result = access(lead);
    if (const Cycle stall = cycles_until(sc_time_stamp() + lead); stall != 0) {
        stalled_ += stall;
        begin_slice();
    }
    return result;
}

sc_time Core::local_time() const {
    return sc_time::from_value(cycles() * period_);
}

Cycle Core::cycles_until(const sc_time& time) const {
    return time <= local_time() ? 0 : ((time - local_time()).value() - 1) / period_ + 1;
}

bool Core::fetch(Word address, std::span<Word> words) {
    ++fetches_;
    return timed([&](sc_time& lead) {
        return port_.transport(tlm::TLM_READ_COMMAND, address, std::as_writable_bytes(words), lead);
    });
}

std::optional<Word> Core::load(Word address, unsigned size) {
    return timed([&](sc_time& lead) { return port_.load(address, size, lead); });
}

bool Core::store(Word address, unsigned size, Word value) {
    const bool stored = timed([&](sc_time& lead) { return port_.store(address, size, value, lead); });
    if (address == program_.tohost && size == sizeof(Word) && value != 0) write_to_host(value);
    return stored;
}

std::optional<Word> Core::atomic(Atomic operation, Word address, Word operand) {
    const Cycle start = cycles();
    last_shared_ = start;
    const auto result = timed([&](sc_time& lead) { return port_.atomic(operation, address, operand, lead); });
    slice_end_ = std::min(slice_end_, cycles() + short_slice);
    // The line that a failed SC has just fetched stays for one more try.
    if (operation == Atomic::store_conditional && result == 1 && cycles() != start) {
        slice_end_ = cycles() + 1 + constrained_loop;
    }
    return result;
}

std::optional<std::uint64_t> Core::time() const {
    return clint_ != nullptr ? std::optional{clint_->count_at(local_time())} : std::nullopt;
}

Word Core::pending_interrupts() const {
    return clint_ != nullptr ? clint_->pending_at(id_, local_time()) : 0;
}

std::string Core::waiting_for() const {
    if (is_endless_ && (is_stopped_ || hart_.awaited_interrupts())) return {};
    if (!hart_.awaited_interrupts()) return fmt::format("memory, at pc {:#010x}", hart_.pc());
    const auto& trap = hart_.open_trap();
    return fmt::format("{}, at pc {:#010x}{}",
                       hart_.jumps_to_itself() ? "ever, in a jump to itself" : "an interrupt", hart_.pc(),
                       trap ? ", in the handler of: " + describe(*trap) : "");
}

void Core::report(DeviceReport& report) {
    (hart_.awaited_interrupts() ? idle_ : stalled_) += cycles_until(sc_time_stamp());
    const auto add = [&](const char* key, std::uint64_t count, const char* unit) {
        report.add(key, static_cast<double>(count), unit);
    };
    add("cycles", cycles(), "");
    add("instructions", hart_.retired(), "");
    add("stall_cycles", stalled_, "");
    add("idle_cycles", idle_, "");
    add("fetches", fetches_, "");
    add("misses", port_.cache().counts().misses, "");
    add("write_backs", port_.cache().counts().write_backs, "");
    add("snoops", port_.cache().counts().snoops, "");
}

}  // namespace weft::riscv

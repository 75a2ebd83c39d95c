#include "testbenches/devices/profile_player.hpp"

#include <fmt/format.h>

#include <weft/fabric/network.hpp>

namespace weft {
namespace {

constexpr double time_rounding = 1e-13;

bool is_gate(const Profile::Wait& wait) {
    return wait.event == ProfileEvent::locked || wait.event == ProfileEvent::unlocked;
}

}  // namespace

ProfilePlayer::ProfilePlayer(BuildContext& context, const std::vector<Profile>& profiles,
                             std::optional<double> requested, std::optional<std::uint64_t> most_underruns)
    : Master{context},
      random_{context.network().spec().seed, Random::Purpose::testbench,
              static_cast<std::uint32_t>(context.devices().size())},
      requested_{requested},
      most_underruns_{most_underruns} {
    for (const Profile& profile : profiles) {
        Stream& stream = streams_.emplace_back(Stream{profile});
        std::ranges::copy_if(profile.waits, std::back_inserter(stream.gates), is_gate);
    }
}

void ProfilePlayer::advance() {
    const double time = now();
    for (Stream& stream : streams_) {
        if (stream.stage == Stage::sending) stream.fifo.advance_to(std::min(time, stream.end));
    }
    for (bool changed = true; std::exchange(changed, false);) {
        for (Stream& stream : streams_) changed |= step(stream, time);
    }
    for (const Stream& stream : streams_) set_alarm(stream);
}

bool ProfilePlayer::step(Stream& stream, double time) {
    const auto holds = [this](const Profile::Wait& wait) { return this->holds(wait); };
    if (stream.stage == Stage::waiting) {
        std::erase_if(stream.waits, holds);
        if (!stream.waits.empty()) return false;
        begin(stream, time);
    } else if (stream.stage == Stage::sending &&
               (time + time_rounding >= stream.end || stream.transactions == 0 || stream.bytes == 0)) {
        stream.stage = Stage::draining;
    } else if (stream.stage == Stage::draining && stream.under_way == 0) {
        stream.stage = Stage::done;
    } else if (stream.can_send() && std::ranges::all_of(stream.gates, holds)) {
        send_next(stream);
    } else {
        return false;
    }
    return true;
}

void ProfilePlayer::begin(Stream& stream, double time) {
    stream.stage = Stage::sending;
    stream.end = time + stream.duration;
    if (stream.is_pause) return;
    draw_size(stream);
    if (stream.bytes_per_second == forever) return;
    const double first_need = stream.starts_in_need ? stream.fifo_bytes : 0;
    stream.fifo = {stream.bytes_per_second, stream.fifo_bytes,
                   stream.fifo_bytes == forever ? stream.size : first_need, time};
}

void ProfilePlayer::send_next(Stream& stream) {
    send_hollow(request(stream.writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND,
                        stream.next_address(random_, stream.size), stream.size, &stream - streams_.data()));
    stream.fifo.request(stream.size);
    ++stream.under_way;
    --stream.transactions;
    stream.bytes -= stream.size;
    draw_size(stream);
}

void ProfilePlayer::draw_size(Stream& stream) {
    stream.size = static_cast<unsigned>(std::min<std::uint64_t>(stream.next_size(random_), stream.bytes));
}

void ProfilePlayer::answered(const Request& request) {
    Stream& stream = streams_[request.tag];
    if (stream.stage == Stage::sending) stream.fifo.advance_to(std::min(now(), stream.end));
    stream.fifo.respond(request.get_data_length());
    --stream.under_way;
}

void ProfilePlayer::set_alarm(const Stream& stream) {
    // A FIFO's level changes all the time, so whoever waits for one looks at every clock edge.
    const auto watches_level = [this](const Profile::Wait& wait) {
        return wait.event >= ProfileEvent::fifo_empty && !is_gate(wait) &&
               streams_[wait.profile].stage == Stage::sending;
    };
    if (std::ranges::any_of(stream.waits, watches_level)) wake_at(0);
    if (stream.stage != Stage::sending) return;
    wake_at(stream.end);
    if (stream.under_way < stream.outstanding && !stream.fifo.allows(stream.size))
        wake_at(stream.fifo.time_to_allow(stream.size));
}

bool ProfilePlayer::holds(const Profile::Wait& wait) const {
    const Stream& other = streams_[wait.profile];
    if (other.stage == Stage::waiting) return false;
    const bool is_over = other.stage != Stage::sending;
    const bool is_empty = other.writes ? other.fifo.needs_nothing() : other.fifo.needs_all();
    const bool is_full = other.writes ? other.fifo.needs_all() : other.fifo.needs_nothing();
    switch (wait.event) {
        case ProfileEvent::termination:
            return other.stage == Stage::done;
        case ProfileEvent::activation:
            return true;
        case ProfileEvent::fifo_empty:
            return is_empty;
        case ProfileEvent::fifo_full:
            return is_full;
        case ProfileEvent::fifo_not_empty:
            return !is_empty;
        case ProfileEvent::fifo_not_full:
            return !is_full;
        case ProfileEvent::locked:
            return !other.can_send();
        case ProfileEvent::unlocked:
            return is_over || other.under_way < other.outstanding;
    }
    return false;
}

std::string ProfilePlayer::waiting_for() const {
    if (outstanding() != 0) return fmt::format("{} responses", outstanding());
    if (stopped()) return {};
    for (const Stream& stream : streams_) {
        if (stream.stage == Stage::done) continue;
        if (stream.waits.empty()) return "the next turn of profile " + stream.name;
        return fmt::format("profile {}, which holds up {}", streams_[stream.waits.front().profile].name,
                           stream.name);
    }
    return {};
}

void ProfilePlayer::report(DeviceReport& report) {
    Master::report(report);
    report.requested = requested_;
    std::uint64_t underruns = 0;
    std::uint64_t overruns = 0;
    bool has_fifo = false;
    for (Stream& stream : streams_) {
        if (stream.stage == Stage::sending) stream.fifo.advance_to(std::min(now(), stream.end));
        (stream.writes ? overruns : underruns) += stream.fifo.underruns();
        has_fifo |= stream.fifo_bytes != forever;
    }
    if (!has_fifo) return;
    report.add("underruns", static_cast<double>(underruns), "times that a read FIFO ran empty");
    report.add("overruns", static_cast<double>(overruns), "times that a write FIFO ran over");
    report.has_requirement = most_underruns_.has_value();
    if (underruns + overruns <= most_underruns_.value_or(Profile::unlimited)) return;
    if (underruns != 0) report.misses.push_back(fmt::format("{} FIFO underruns", underruns));
    if (overruns != 0) report.misses.push_back(fmt::format("{} FIFO overruns", overruns));
}

}  // namespace weft

#include "testbenches/devices/atp_file.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <weft/config/units.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

constexpr double largest = 1e18;
constexpr unsigned most_outstanding = 4096;

bool is_bare(const std::string& text) {
    return text.find_first_not_of("0123456789.") == std::string::npos;
}

/// Such as "12 GB/s", "100 MBps" or "8 Gb/s". A lower-case b is a bit.
double parse_rate(std::string text) {
    if (text.ends_with("ps")) text.replace(text.size() - 2, 2, "/s");
    if (text.ends_with("b/s")) text.replace(text.size() - 3, 1, "bit");
    return parse_quantity(text, Dimension::bandwidth);
}

std::size_t choice(const ProtoEntry& entry, const std::vector<std::string>& names) {
    return entry.read([&](const std::string& text) { return index_of_name(text, names, "value"); });
}

/// In seconds. Bare times count it, and bare rates are bytes in each.
double time_unit(const ProtoEntry& file, double period) {
    const std::uint64_t hertz = atp_integer(file.find({"frequency"}));
    const std::array<double, 6> units{
        hertz != 0 ? 1 / static_cast<double>(hertz) : period, 1e-12, 1e-9, 1e-6, 1e-3, 1};
    const ProtoEntry* unit = file.find({"timeunit"});
    return units[unit == nullptr ? 0 : choice(*unit, {"CYCLES", "PS", "NS", "US", "MS", "S"})] *
           static_cast<double>(std::max<std::uint64_t>(1, atp_integer(file.find({"period"}))));
}

double seconds(const ProtoEntry& entry, double unit) {
    const double time = entry.read([&](const std::string& text) {
        return is_bare(text) ? parse_real(text, 0, largest) * unit : parse_quantity(text, Dimension::time);
    });
    if (time < 0) entry.fail("is negative");
    return time;
}

void read_fifo(const ProtoEntry& fifo, double unit, Profile& profile) {
    fifo.allow_only({"rate", "full", "full_level", "start", "start_fifo_level", "txnlimit", "ot_limit",
                     "total_txn", "framesize", "frametime"});
    const double rate = fifo.get({"rate"}).read([&](const std::string& text) {
        return is_bare(text) ? parse_real(text, 0, largest) / unit : parse_rate(text);
    });
    if (const std::uint64_t full = atp_integer(&fifo.get({"full", "full_level"})); full != 0) {
        if (rate < 1) fifo.get({"rate"}).fail("must be at least 1 B/s");
        profile.bytes_per_second = rate;
        profile.fifo_bytes = static_cast<double>(full);
    }
    const ProtoEntry* start = fifo.find({"start", "start_fifo_level"});
    profile.starts_in_need = start == nullptr || (choice(*start, {"EMPTY", "FULL"}) == 1) == profile.writes;
    const std::uint64_t limit = atp_integer(fifo.find({"txnlimit", "ot_limit"}), 1);
    profile.outstanding =
        limit == 0 || limit > most_outstanding ? most_outstanding : static_cast<unsigned>(limit);

    if (const std::uint64_t total = atp_integer(fifo.find({"total_txn"})); total != 0) {
        profile.transactions = total;
    } else if (const ProtoEntry* size = fifo.find({"framesize"})) {
        profile.bytes = atp_bytes(*size);
    } else if (const ProtoEntry* time = fifo.find({"frametime"})) {
        profile.duration = seconds(*time, unit);
    }
}

Profile read_profile(const ProtoEntry& entry, double unit) {
    if (const ProtoEntry* slave = entry.find({"slave"}))
        slave->fail("profiles are not played; describe it as a memory in the platform file");
    entry.allow_only({"name", "master_id", "type", "fifo", "pattern", "delay", "wait_for"});
    Profile profile;
    if (const ProtoEntry* delay = entry.find({"delay"})) {
        if (entry.find({"fifo"}) != nullptr) delay->fail("and fifo do not go together; make two profiles");
        delay->allow_only({"time"});
        profile.is_pause = true;
        profile.duration = seconds(delay->get({"time"}), unit);
        return profile;
    }
    profile.writes = choice(entry.get({"type"}), {"READ", "WRITE"}) == 1;
    read_fifo(entry.get({"fifo"}), unit, profile);
    read_atp_pattern(entry.get({"pattern"}), profile);
    return profile;
}

Profile::Wait read_wait(const std::string& text, const std::map<std::string, std::size_t>& places) {
    std::vector<std::string> words = split(text, " ");
    std::erase(words, "");
    if (words.size() == 1) words.emplace_back("TERMINATION");
    if (words.size() != 2 || !places.contains(words[0])) {
        throw InputError{"\"" + text +
                         "\" is not the name of a profile that this device plays, and perhaps an event"};
    }
    const std::size_t event =
        index_of_name(words[1],
                      {"TERMINATION", "ACTIVATION", "FIFO_EMPTY", "FIFO_FULL", "FIFO_NOT_EMPTY",
                       "FIFO_NOT_FULL", "PROFILE_LOCKED", "PROFILE_UNLOCKED"},
                      "event");
    return {places.at(words[0]), static_cast<ProfileEvent>(event)};
}

std::vector<const ProtoEntry*> profiles_of(const ProtoEntry& file, const std::string& master) {
    std::vector<const ProtoEntry*> chosen;
    for (const ProtoEntry& entry : file.entries) {
        if (entry.key == "profile" && (master.empty() || entry.get({"master_id"}).value == master))
            chosen.push_back(&entry);
    }
    if (chosen.empty())
        file.fail(master.empty() ? "has no profile" : "has no profile with master_id " + master);
    return chosen;
}

}  // namespace

std::uint64_t atp_integer(const ProtoEntry* entry, std::uint64_t usual) {
    if (entry == nullptr) return usual;
    return entry->read([](const std::string& text) { return parse_integer(text, 0, Profile::unlimited); });
}

std::uint64_t atp_bytes(const ProtoEntry& entry) {
    if (is_bare(entry.value) || entry.value.starts_with("0x")) return atp_integer(&entry);
    const double bytes = entry.read([](const std::string& text) { return parse_rate(text + "/s"); });
    if (bytes < 1 || bytes > largest) entry.fail("is not a size from 1 B to 1e18 B");
    return static_cast<std::uint64_t>(bytes);
}

std::vector<Profile> read_atp_file(const std::string& path, const std::string& master, double period) {
    const ProtoEntry file = read_proto_text(path);
    file.allow_only({"profile", "frequency", "timeunit", "period", "lowid", "highid"});
    const std::vector<const ProtoEntry*> chosen = profiles_of(file, master);
    const double unit = time_unit(file, period);
    std::vector<Profile> profiles;
    std::map<std::string, std::size_t> places;
    for (const ProtoEntry* entry : chosen) {
        Profile& profile = profiles.emplace_back(read_profile(*entry, unit));
        const ProtoEntry* name = entry->find({"name"});
        profile.name = name != nullptr ? name->value : "profile" + std::to_string(places.size());
        if (!places.emplace(profile.name, places.size()).second)
            entry->fail(profile.name + " is named twice");
    }
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        for (const ProtoEntry& entry : chosen[i]->entries) {
            if (entry.key != "wait_for") continue;
            const Profile::Wait wait =
                entry.read([&](const std::string& text) { return read_wait(text, places); });
            // Waiting for its own activation marks a root.
            if (wait.profile != i || wait.event != ProfileEvent::activation)
                profiles[i].waits.push_back(wait);
        }
    }
    return profiles;
}

}  // namespace weft

#include <fmt/format.h>

#include <weft/core/error.hpp>

#include "testbenches/devices/device_types.hpp"
#include "testbenches/devices/profile_player.hpp"

namespace weft {
namespace {

enum class AddressPattern { sequential, random };

Field rate_or_max(double& bytes_per_second) {
    const Field rate = field::bandwidth(bytes_per_second);
    return {"a bandwidth, such as 1500 MB/s, or max",
            [=, &bytes_per_second](const std::string& text) {
                if (lower_case(text) != "max") return rate.assign(text);
                bytes_per_second = forever;
            },
            [=, &bytes_per_second] { return bytes_per_second == forever ? "max" : rate.show(); }};
}

class TrafficDeviceSpec final : public DeviceSpec {
public:
    Settings settings() override {
        constexpr double longest = 1e3;
        return {
            {"target", "", field::text(target_, "a device's name"),
             "The memory that it uses. Its writes change no byte there."},
            {"read", "", rate_or_max(read_), "The rate of its reads."},
            {"write", "", rate_or_max(write_), "The rate of its writes."},
            {"burst", "", field::bytes(burst_, 1, Master::most_burst_bytes), "The size of a transaction."},
            {"outstanding", "", field::integer(outstanding_, 1, Master::most_outstanding / 2),
             "The most reads under way, and the most writes."},
            {"pattern", "",
             field::choice(pattern_,
                           {{"sequential", AddressPattern::sequential}, {"random", AddressPattern::random}}),
             "The order of its addresses."},
            {"stride", "", field::size(stride_), "The distance between its addresses; by default one burst."},
            {"offset", "", field::address(offset_), "Where its buffer begins in the target."},
            {"span", "", field::size(span_),
             "The size of its buffer, which it walks from the start. By default it has the rest of the "
             "target, and starts anywhere."},
            {"start", "", field::time(start_, 0, longest), "When it begins."},
            {"stop", "", field::time(stop_, 1e-12, longest), "When it ends."},
            {"total", "", field::size(total_), "It ends after reading this much, and writing this much."},
            {"fifo", "", field::size(fifo_),
             "Makes it a real-time master with a FIFO of this size in each direction."},
            {"require.underruns", "", field::integer(most_underruns_, 0, Profile::unlimited),
             "The most underruns and overruns of its FIFO; by default none."},
        };
    }

    [[nodiscard]] Outline outline() const override {
        const auto require = [](bool holds, const char* complaint) {
            if (!holds) throw InputError{complaint};
        };
        require(!target_.empty(), "has no target; name a memory, as in target: ram");
        require(read_ + write_ != 0, "has no traffic; give read, write or both, as in write: 500 MB/s");
        require(stop_ == 0 || stop_ > start_, "stops before it starts; raise stop");
        require(fifo_ == 0 || fifo_ >= burst_,
                "has a fifo that cannot hold one burst; raise fifo, or lower burst");
        require(fifo_ == 0 || read_ + write_ != forever, "has a fifo, which needs a rate in place of max");
        require(fifo_ != 0 || !most_underruns_,
                "has require.underruns but no fifo; give one, as in fifo: 4 KiB");
        return {.lifetime = stop_ == 0 && total_ == 0 ? Lifetime::endless : Lifetime::finite,
                .demands = {{target_, read_, write_, burst_}}};
    }

    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override {
        Profile pause;
        pause.name = "start";
        pause.is_pause = true;
        pause.duration = start_;
        std::vector<Profile> profiles{pause};
        const AddressRange target = context.range_of(target_);
        if (read_ != 0) profiles.push_back(stream(target, read_, false));
        if (write_ != 0) profiles.push_back(stream(target, write_, true));
        const auto requested = read_ + write_ == forever ? std::nullopt : std::optional{read_ + write_};
        return std::make_unique<ProfilePlayer>(context, profiles, requested, most_underruns_.value_or(0));
    }

private:
    [[nodiscard]] Profile stream(const AddressRange& target, double rate, bool writes) const {
        Profile profile;
        profile.name = writes ? "write" : "read";
        profile.waits = {{0, ProfileEvent::termination}};
        profile.writes = writes;
        profile.bytes_per_second = rate;
        profile.outstanding = outstanding_;
        if (fifo_ != 0) profile.fifo_bytes = static_cast<double>(fifo_);
        if (total_ != 0) profile.bytes = total_;
        if (stop_ != 0) profile.duration = stop_ - start_;
        profile.next_size = [this](Random& /*random*/) { return burst_; };
        profile.next_address = addresses(target);
        return profile;
    }

    [[nodiscard]] decltype(Profile::next_address) addresses(const AddressRange& target) const {
        const std::uint64_t room = target.size - std::min(target.size, offset_);
        const std::uint64_t span = span_ != 0 ? span_ : room;
        if (span > room || span < burst_) {
            throw InputError{
                fmt::format("needs a buffer of at least one burst within the {} bytes of {}; change offset, "
                            "span or burst",
                            target.size, target_)};
        }
        const std::uint64_t stride = stride_ != 0 ? stride_ : burst_;
        const std::uint64_t places = (span - burst_) / stride + 1;
        // Streams that all began at 0 would share DRAM rows as no real ones do.
        return [=, this, jumps = span_ == 0, place = places - 1, base = target.base + offset_](
                   Random& random, unsigned /*size*/) mutable {
            place = (place + 1) % places;
            if (std::exchange(jumps, false) || pattern_ == AddressPattern::random) {
                place = static_cast<std::uint64_t>(random.unit() * static_cast<double>(places));
            }
            return base + place * stride;
        };
    }

    std::string target_;
    double read_ = 0;
    double write_ = 0;
    unsigned burst_ = 64;
    unsigned outstanding_ = 64;
    AddressPattern pattern_ = AddressPattern::sequential;
    std::uint64_t stride_ = 0;
    std::uint64_t offset_ = 0;
    std::uint64_t span_ = 0;
    double start_ = 0;
    double stop_ = 0;
    std::uint64_t total_ = 0;
    std::uint64_t fifo_ = 0;
    std::optional<std::uint64_t> most_underruns_;
};

}  // namespace

DeviceType traffic_type() {
    return device_type<TrafficDeviceSpec>(
        "traffic", "Reads and writes a memory at set rates, with or without a real-time FIFO.");
}

}  // namespace weft

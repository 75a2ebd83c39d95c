#include <algorithm>
#include <bit>
#include <random>

#include <weft/core/text.hpp>

#include "testbenches/devices/atp_file.hpp"

namespace weft {
namespace {

using Draw = std::function<std::uint64_t(Random&)>;

template <class Distribution>
Draw drawing(Distribution distribution) {
    return [=](Random& random) mutable {
        pcg32 engine{random.below(~0U)};
        const auto value = distribution(engine);
        if constexpr (std::is_integral_v<decltype(value)>)
            return value;
        else
            return static_cast<std::uint64_t>(std::clamp(value, 0.0, 0x1p63));
    };
}

Draw read_random(const ProtoEntry& entry) {
    entry.allow_only({"type", "uniform_desc", "normal_desc", "poisson_desc", "weibull_desc"});
    const std::vector<std::string> types{"uniform", "normal", "poisson", "weibull"};
    const std::string& type = types[entry.get({"type"}).read(
        [&](const std::string& text) { return index_of_name(text, types, "value"); })];
    const ProtoEntry& terms = entry.get({type + "_desc"});
    const auto positive = [&](std::string_view name) {
        return static_cast<double>(terms.get({name}).read(
            [](const std::string& text) { return parse_integer(text, 1, std::uint64_t{1} << 62U); }));
    };
    if (type == "normal") return drawing(std::normal_distribution{positive("mean"), positive("std_dev")});
    if (type == "poisson") return drawing(std::poisson_distribution<std::uint64_t>{positive("mean")});
    if (type == "weibull") return drawing(std::weibull_distribution{positive("shape"), positive("scale")});
    const std::uint64_t least = atp_integer(&terms.get({"min"}));
    const std::uint64_t most = atp_integer(&terms.get({"max"}));
    if (least > most) terms.fail("has a min above its max");
    return drawing(std::uniform_int_distribution{least, most});
}

Draw read_walk(const ProtoEntry& address) {
    address.allow_only({"base", "increment", "range", "yrange", "start"});
    const std::uint64_t base = atp_integer(&address.get({"base"}));
    const std::uint64_t increment = atp_integer(address.find({"increment"}));
    const ProtoEntry* limit = address.find({"range", "yrange"});
    const std::uint64_t range = limit != nullptr ? atp_bytes(*limit) : 0;
    return [=, offset =
                   std::max(base, atp_integer(address.find({"start"}))) - base](Random& /*random*/) mutable {
        if (range != 0 && offset >= range) offset = 0;
        return base + std::exchange(offset, offset + increment);
    };
}

/// Runs of evenly spaced addresses, each from the next address of `origin`.
Draw read_stride(const ProtoEntry& stride, Draw origin) {
    stride.allow_only({"n", "increment", "stride", "range", "xrange"});
    const std::uint64_t count = atp_integer(stride.find({"n"}));
    const std::uint64_t step = atp_integer(&stride.get({"increment", "stride"}));
    const ProtoEntry* limit = stride.find({"range", "xrange"});
    const std::uint64_t range = limit != nullptr ? atp_bytes(*limit) : Profile::unlimited;
    return [=, origin = std::move(origin), first = std::uint64_t{0},
            done = std::uint64_t{0}](Random& random) mutable {
        if (done == count || done * step >= range) done = 0;
        if (done == 0) first = origin(random);
        return first + step * done++;
    };
}

void read_size(const ProtoEntry& pattern, Profile& profile) {
    constexpr std::uint64_t usual_bytes = 64;
    const auto most = static_cast<std::uint64_t>(std::min(profile.fifo_bytes, 0x1p16));
    const ProtoEntry* size = pattern.find({"size", "txnsize", "random_size"});
    if (size != nullptr && size->key == "random_size") {
        profile.next_size = [most, draw = read_random(*size)](Random& random) {
            return static_cast<unsigned>(std::clamp<std::uint64_t>(draw(random), 1, most));
        };
        return;
    }
    const std::uint64_t bytes = atp_integer(size, usual_bytes);
    if (bytes == 0 || bytes > most) pattern.fail("needs a size from 1 byte to 64 KiB that fits in its fifo");
    profile.next_size = [bytes](Random& /*random*/) { return static_cast<unsigned>(bytes); };
}

}  // namespace

void read_atp_pattern(const ProtoEntry& pattern, Profile& profile) {
    pattern.allow_only({"address", "random_address", "stride", "size", "txnsize", "random_size", "alignment",
                        "cmd", "lowid", "highid"});
    const std::string own_command = profile.writes ? "write_req" : "read_req";
    if (const ProtoEntry* command = pattern.find({"cmd"});
        command != nullptr && lower_case(command->value) != own_command) {
        command->fail("differs from the profile's type; leave it out");
    }
    read_size(pattern, profile);
    const ProtoEntry& address = pattern.get({"address", "random_address"});
    Draw draw = address.key == "address" ? read_walk(address) : read_random(address);
    if (const ProtoEntry* stride = pattern.find({"stride"})) draw = read_stride(*stride, draw);
    const std::uint64_t alignment = atp_integer(pattern.find({"alignment"}), 1);
    profile.next_address = [alignment, draw = std::move(draw)](Random& random, unsigned size) {
        const std::uint64_t unit = alignment != 0 ? alignment : std::bit_ceil(size);
        return draw(random) / unit * unit;
    };
}

}  // namespace weft

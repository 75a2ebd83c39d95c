#include <weft/tlm/regulator.hpp>

#include <algorithm>
#include <cmath>

#include <weft/core/error.hpp>

namespace weft {
namespace {

// Each flit of a flow of weight 1 makes it look this many cycles younger, and that fades with this time
// constant. Contending flows settle where they look equally old, so their rates are as their weights.
// A higher gain serves flows in bursts; a lower one, or quicker fading, lets their queueing times skew the
// shares.
constexpr double cycles_per_flit = 8;
constexpr double fading_cycles = 65536;

}  // namespace

Regulator::Regulator(const Qos& qos, const NetworkSpec& network, const std::string& user)
    : acts_{qos.needs_age() || qos.limit != 0} {
    const auto require = [&](bool holds, const char* complaint) {
        if (!holds) throw InputError{user + ": " + complaint};
    };
    require(qos.slack >= 0 && qos.guarantee >= 0 && qos.limit >= 0 && qos.weight >= 0 && qos.weight <= 1,
            "quality of service takes no negative value, and no weight above 1");
    require(!qos.needs_age() || network.arbitration == Arbitration::age,
            "a priority, slack, guarantee or weight needs network.arbitration: age");
    require(qos.weight == 0 || !qos.is_urgent(),
            "a weight does not go with a priority, slack or guarantee; give one or the other");

    const double hertz = network.clock_hertz;
    const double step = network.priority_step;
    head_start_ = step * std::max(qos.priority, qos.guarantee != 0 && qos.slack == 0 ? 1U : 0U);
    if (qos.slack != 0) head_start_ += step - qos.slack * hertz;
    require(qos.guarantee == 0 || head_start_ > 0, "a guarantee needs a slack below network.priority_step");
    if (qos.limit != 0) limit_spacing_ = hertz / qos.limit;
    allowance_ = limit_spacing_ * qos.allowance;
    if (qos.guarantee != 0) guarantee_spacing_ = hertz / qos.guarantee;
    if (qos.weight != 0) share_spacing_ = cycles_per_flit / network.flit_bytes / qos.weight;
}

Clearance Regulator::regulate(Cycle ready, unsigned bytes) {
    auto time = static_cast<double>(ready);
    if (limit_spacing_ != 0) {
        const double due = std::max(limit_due_, time);
        time = std::max(time, std::ceil(due - allowance_));
        limit_due_ = due + bytes * limit_spacing_;
    }
    double shift = -head_start_;
    if (guarantee_spacing_ != 0) {
        // Running ahead of the guarantee uses up the head start, but never leaves a debt.
        guarantee_due_ = std::clamp(guarantee_due_, time, time + head_start_);
        shift += guarantee_due_ - time;
        guarantee_due_ += bytes * guarantee_spacing_;
    }
    if (share_spacing_ != 0) {
        recent_use_ *= std::exp(std::min(0.0, last_use_ - time) / fading_cycles);
        recent_use_ += bytes * share_spacing_;
        last_use_ = time;
        shift += recent_use_;
    }
    return {static_cast<Cycle>(time), static_cast<std::int64_t>(time + 1 + shift)};
}

}  // namespace weft

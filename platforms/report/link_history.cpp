#include "platforms/report/link_history.hpp"

#include <algorithm>

#include "testbenches/measurement/pauses.hpp"

namespace weft::report {

void LinkHistory::record(Cycle cycle, FlitCounts counts) {
    if (totals_.empty()) totals_ = {latest_ = {std::vector<std::uint64_t>(counts.by_channel.size())}};
    // Idle windows wait until something follows them, as a run may idle on long after its end.
    if (counts.by_channel != latest_.by_channel || counts.ejected != latest_.ejected) {
        fill_to(heard_);
        latest_ = std::move(counts);
        fill_to(cycle);
    }
    heard_ = cycle;
}

void LinkHistory::finish(Cycle cycles) {
    end_ = cycles;
    if (totals_.empty()) return;
    while (windows() * width_ < cycles) add_window();
    totals_.resize((cycles + width_ - 1) / width_ + 1);
}

void LinkHistory::fill_to(Cycle cycle) {
    while (totals_.size() * width_ <= cycle) add_window();
}

void LinkHistory::add_window() {
    // A large network gets fewer windows, which keeps its page small.
    constexpr std::size_t most_counts = 1U << 18U;
    const std::size_t most = std::clamp<std::size_t>(most_counts / (latest_.by_channel.size() + 1) / 2 * 2, 8,
                                                     pauses_per_doubling);
    if (windows() < most) return totals_.push_back(latest_);
    for (std::size_t i = 1; i <= most / 2; ++i) totals_[i] = std::move(totals_[2 * i]);
    totals_.resize(most / 2 + 1);
    width_ *= 2;
}

double LinkHistory::cycles_in(std::size_t window) const {
    return static_cast<double>(std::min(width_, end_ - window * width_));
}

double LinkHistory::flits(std::size_t window, std::size_t channel) const {
    return static_cast<double>(totals_[window + 1].by_channel[channel] -
                               totals_[window].by_channel[channel]) /
           cycles_in(window);
}

double LinkHistory::ejected(std::size_t window) const {
    return static_cast<double>(totals_[window + 1].ejected - totals_[window].ejected) / cycles_in(window);
}

}  // namespace weft::report

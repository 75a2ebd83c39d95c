#include "platforms/booksim/keys.hpp"

#include <algorithm>
#include <array>

namespace weft::booksim {
namespace {

using enum Use;
using enum Form;

constexpr auto table = std::to_array<Key>({
    // Topology
    {"topology", "torus", translated},
    {"k", "8", translated},
    {"n", "2", translated},
    {"xr", "1", translated},
    {"routing_function", "none", translated},
    {"use_noc_latency", "1", translated},
    {"subnets", "1", translated},
    {"link_failures", "0", fixed},
    {"c", "1", translated},
    {"x", "8", translated},
    {"y", "8", inert},
    {"yr", "1", translated},
    {"network_file", "", translated, path},
    {"fail_seed", "0", inert},
    // Pipeline
    {"routing_delay", "1", translated},
    {"vc_alloc_delay", "1", translated},
    {"sw_alloc_delay", "1", translated},
    {"st_prepare_delay", "0", translated},
    {"st_final_delay", "1", translated},
    {"credit_delay", "0", translated},
    {"router", "iq", fixed},
    {"internal_speedup", "1.0", translated},
    {"input_speedup", "1", translated},
    {"output_speedup", "1", translated},
    {"output_buffer_size", "-1", translated},
    {"hold_switch_for_packet", "0", translated},
    {"noq", "0", fixed},
    {"vct", "0", inert},
    // Virtual channels and buffers
    {"num_vcs", "16", translated},
    {"vc_buf_size", "8", translated},
    {"buf_size", "-1", translated},
    {"wait_for_tail_credit", "0", translated},
    {"vc_busy_when_full", "0", translated},
    {"vc_prioritize_empty", "0", translated},
    {"vc_shuffle_requests", "0", translated},
    {"buffer_policy", "private", translated},
    {"vc_priority_donation", "0", translated},
    {"private_bufs", "-1", translated},
    {"private_buf_size", "1", translated},
    {"private_buf_start_vc", "-1", translated},
    {"private_buf_end_vc", "-1", translated},
    {"max_held_slots", "-1", translated},
    {"feedback_aging_scale", "1", inert},
    {"feedback_offset", "0", inert},
    // Allocation
    {"vc_allocator", "islip", translated},
    {"sw_allocator", "islip", translated},
    {"speculative", "0", translated},
    {"spec_check_elig", "1", translated},
    {"spec_check_cred", "1", translated},
    {"spec_mask_by_reqs", "0", translated},
    {"spec_sw_allocator", "prio", translated},
    {"priority", "none", translated},
    {"class_priority", "0", translated, per_class},
    // Traffic
    {"traffic", "uniform", translated, per_class},
    {"injection_rate", "0.1", translated, per_class},
    {"injection_rate_uses_flits", "0", translated},
    {"injection_process", "bernoulli", translated, per_class},
    {"burst_alpha", "0.5", translated},
    {"burst_beta", "0.5", translated},
    {"burst_r1", "-1.0", translated},
    {"packet_size", "1", translated, per_class},
    {"packet_size_rate", "1", translated, per_class},
    {"seed", "0", translated},
    {"perm_seed", "0", translated},
    {"classes", "1", translated},
    // Requests and replies
    {"use_read_write", "0", translated, per_class},
    {"write_fraction", "0.5", translated, per_class},
    {"read_request_size", "1", translated, per_class},
    {"read_request_subnet", "0", translated},
    {"read_request_begin_vc", "0", translated},
    {"read_request_end_vc", "5", translated},
    {"write_request_size", "1", translated, per_class},
    {"write_request_subnet", "0", translated},
    {"write_request_begin_vc", "2", translated},
    {"write_request_end_vc", "7", translated},
    {"read_reply_size", "1", translated, per_class},
    {"read_reply_subnet", "0", translated},
    {"read_reply_begin_vc", "8", translated},
    {"read_reply_end_vc", "13", translated},
    {"write_reply_size", "1", translated, per_class},
    {"write_reply_subnet", "0", translated},
    {"write_reply_begin_vc", "10", translated},
    {"write_reply_end_vc", "15", translated},
    // The run
    {"warmup_periods", "3", translated},
    {"sample_period", "1000", translated},
    {"max_samples", "10", translated},
    {"latency_thres", "500.0", translated, per_class},
    {"warmup_thres", "0.05", translated, per_class},
    {"acc_warmup_thres", "0.05", translated, per_class},
    {"stopping_thres", "0.05", translated, per_class},
    {"acc_stopping_thres", "0.05", translated, per_class},
    {"sim_type", "latency", translated},
    {"sim_count", "1", translated},
    {"include_queuing", "1", translated},
    {"measure_stats", "1", translated, per_class},
    {"batch_size", "1000", translated},
    {"batch_count", "1", translated},
    {"max_outstanding_requests", "0", translated},
    // Output and power
    {"print_csv_results", "0", translated},
    {"print_activity", "0", output},
    {"pair_stats", "0", output},
    {"viewer_trace", "0", output},
    {"stats_out", "", output, path},
    {"watch_out", "", output, path},
    {"watch_file", "", output, path},
    {"watch_flits", "", output},
    {"watch_packets", "", output},
    {"sim_power", "0", output},
    {"deadlock_warn_timeout", "256", inert},
    {"sent_packets_out", "", output, path},
    {"tech_file", "", inert, path},
    {"power_output_file", "pwr_tmp", inert, path},
    {"channel_width", "128", inert},
    {"channel_sweep", "0", inert},
    // BookSim's input-queued router never reads these.
    {"alloc_iters", "1", inert},
    {"arb_type", "round_robin", inert},
    {"output_delay", "0", inert},
    {"in_ports", "5", inert},
    {"out_ports", "5", inert},
    {"channel_file", "", inert, path},
    {"watch_transactions", "", inert},
    // Builds that track flows and credits.
    {"injected_flits_out", "", output, path},
    {"received_flits_out", "", output, path},
    {"stored_flits_out", "", output, path},
    {"sent_flits_out", "", output, path},
    {"ejected_flits_out", "", output, path},
    {"outstanding_credits_out", "", output, path},
    {"active_packets_out", "", output, path},
    {"used_credits_out", "", output, path},
    {"free_credits_out", "", output, path},
    {"max_credits_out", "", output, path},
    // Earlier versions.
    {"limit", "0", translated},
    {"physical_subnetworks", "1", fixed},
    // GPGPU-Sim reads these only between its cores and the network.
    {"use_map", "1", inert},
    {"flit_size", "32", inert},
    {"network_count", "2", inert},
    {"input_buffer_size", "0", inert},
    {"ejection_buffer_size", "0", inert},
    {"boundary_buffer_size", "0", inert},
});

}  // namespace

std::span<const Key> keys() {
    return table;
}

const Key* find_key(std::string_view name) {
    const auto* const found = std::ranges::find(table, name, &Key::name);
    return found == table.end() ? nullptr : found;
}

}  // namespace weft::booksim

#pragma once

namespace weft {

enum class Backpressure { credit, on_off, ack_nack };
enum class Resend { link, end_to_end };

/// How the two ends of every link keep flits from being lost.
struct LinkSpec {
    Backpressure backpressure = Backpressure::credit;
    unsigned shared_buffer = 0;  ///< The flits of each virtual channel's buffer that go to its port's pool.
    double bit_error_rate = 0;
    Resend resend = Resend::link;
};

}  // namespace weft

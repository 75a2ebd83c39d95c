#pragma once

namespace weft {

enum class Backpressure { credit, on_off, ack_nack };
enum class Resend { link, end_to_end };
enum class Sharing { free, even, halving };

/// How the two ends of every link keep flits from being lost.
struct LinkSpec {
    Backpressure backpressure = Backpressure::credit;
    unsigned shared_buffer = 0;  ///< The flits of each virtual channel's buffer that go to its port's pool.
    double bit_error_rate = 0;
    Resend resend = Resend::link;
    Sharing sharing = Sharing::free;
    unsigned most_held = 0;  ///< The flits of a shared buffer that one virtual channel may hold; 0 for all.
};

}  // namespace weft

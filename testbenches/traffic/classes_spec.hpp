#pragma once

#include <vector>

#include "testbenches/traffic/traffic_spec.hpp"

namespace weft {

/// What a class of traffic does beyond sending packets.
struct ClassRole {
    unsigned priority = 0;
    bool replies = false;  ///< Its packets are read requests, but for `write_share` of them.
    double write_share = 0.5;
    unsigned write_flits = 1;
    unsigned read_reply_flits = 1;
    unsigned write_reply_flits = 1;
    bool replies_in_batch = false;  ///< Whether they count towards its size.
    bool by_sequence = false;       ///< Whether a packet's priority falls with each that its node has sent.
    bool source_queueing = true;    ///< If not, a packet counts as created when it is first in its queue.
    bool measured = true;           ///< Whether the run's rules look at it.

    bool operator==(const ClassRole&) const = default;
};

/// The `classes` section of a platform file. The `traffic` section has the traffic of class 0.
struct ClassesSpec {
    static constexpr unsigned most = 32;

    std::vector<ClassRole> roles{1};
    std::vector<TrafficSpec> further;  ///< The traffic of class 1 and up.

    void resize(std::size_t classes) {
        roles.resize(classes);
        further.resize(classes - 1);
    }
    [[nodiscard]] bool is_plain() const { return roles.size() == 1 && roles.front() == ClassRole{}; }
};

/// The settings of one class, with keys such as "classes.1.rate".
Settings class_settings(ClassesSpec& spec, std::size_t index);

/// The whole section, which grows with the classes that are named.
Settings classes_settings(ClassesSpec& spec);

}  // namespace weft

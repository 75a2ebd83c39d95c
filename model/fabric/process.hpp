#pragma once

#include <systemc>
#include <utility>

namespace weft {

/// Makes an SC_METHOD that runs `body` whenever `event` fires, in a way that SystemC 2.3 and 3.0 share.
template <class Body>
void spawn_method(const char* name, const sc_core::sc_event& event, Body body) {
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.dont_initialize();
    options.set_sensitivity(&event);
    sc_core::sc_spawn(std::move(body), name, &options);
}

}  // namespace weft

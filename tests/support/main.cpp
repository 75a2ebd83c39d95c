#define CATCH_CONFIG_RUNNER
#include <systemc>

#include "tests/support/catch.hpp"

// SystemC's library refers to sc_main, and its own main would print a banner into the list of tests.
int sc_main(int argc, char** argv) {
    return Catch::Session{}.run(argc, argv);
}

int main(int argc, char** argv) {
    return sc_main(argc, argv);
}

unsigned long corner_to_corner();

extern "C" int sc_main(int /*count*/, char** /*arguments*/) {
    constexpr unsigned long routers = 7;
    return corner_to_corner() == 4 * routers + 2 ? 0 : 1;
}

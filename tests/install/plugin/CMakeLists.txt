# Links Weft into a shared object, as simulators that load their models do.
cmake_minimum_required(VERSION 3.22)
project(plugin LANGUAGES CXX)

find_package(weft REQUIRED)
add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE weft::weft)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE plugin weft::systemc)

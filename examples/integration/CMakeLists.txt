cmake_minimum_required(VERSION 3.22)
project(weft_integration LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)

find_package(weft REQUIRED)

add_executable(integration main.cpp)
target_link_libraries(integration PRIVATE weft::weft)

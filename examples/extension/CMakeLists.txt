cmake_minimum_required(VERSION 3.22)
project(weft_extension LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)

find_package(weft REQUIRED)

foreach(example own_topology own_routing)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE weft::weft)
endforeach()

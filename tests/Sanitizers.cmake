# Programs that run plain C++ under the address and undefined-behaviour sanitizers. Each compiles again only the
# code that it is to watch. Those objects come first in the link, and the ordinary archives supply the rest.

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)

# Gives a target the sources that match the patterns, which count from the project's root.
function(weft_sanitize target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  # The ordinary build has given the warnings, and it tells clang-tidy each file's flags.
  target_compile_options(${target} PRIVATE ${sanitizers} -w -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <filesystem> <fmt/format.h> <fmt/ranges.h>
                            <functional> <map> <memory> <optional> <random> <set> <sstream> <vector>)
  target_link_options(${target} PRIVATE ${sanitizers})
  target_link_libraries(${target} PRIVATE weft_platforms Boost::iostreams PkgConfig::Zstd PkgConfig::Elf fmt::fmt
                        nlohmann_json::nlohmann_json yaml-cpp)
endfunction()

set(readers
    testbenches/devices/atp_file.cpp testbenches/devices/atp_pattern.cpp testbenches/devices/proto_text.cpp
    testbenches/devices/transaction_csv.cpp testbenches/files/csv_table.cpp testbenches/graph/application.cpp
    testbenches/graph/csv_graph.cpp testbenches/graph/tgff.cpp testbenches/noxim/traffic_files.cpp
    testbenches/trace/netrace_reader.cpp platforms/booksim/config.cpp platforms/booksim/grammar.cpp
    platforms/booksim/translate*.cpp platforms/noxim/config.cpp platforms/noxim/translate.cpp)

add_executable(fuzz_reader EXCLUDE_FROM_ALL)
weft_sanitize(fuzz_reader ${readers} tests/fuzz/*.cpp tests/support/readers.cpp tests/support/netrace_writer.cpp
              model/core/*.cpp model/config/units.cpp model/config/yaml*.cpp model/routing/route_reader.cpp
              model/routing/source_routing.cpp model/routing/table_routing.cpp model/topology/anynet.cpp
              model/topology/graph_file.cpp model/topology/yaml_graph.cpp)
target_compile_options(fuzz_reader PRIVATE -O0 -fsanitize=fuzzer)
target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz_reader PROPERTIES CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/fuzz/with-clang
                      CXX_LINKER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/fuzz/with-clang)

if(NOT WEFT_SANITIZE)
  return()
endif()

get_target_property(core weft_core SOURCES)
list(TRANSFORM core REPLACE "^.*/(model/[^/]+/[^/]+)$" "\\1")
add_executable(sanitized_tests)
weft_sanitize(sanitized_tests ${core} ${readers} tests/unit/*.cpp testbenches/graph/annealing.cpp
              testbenches/graph/mapping.cpp testbenches/graph/placement*.cpp testbenches/riscv/hart*.cpp
              testbenches/riscv/instruction.cpp testbenches/riscv/control_registers.cpp testbenches/riscv/program.cpp
              testbenches/trace/decompress.cpp testbenches/traffic/*.cpp model/tlm/address_map.cpp)
# Linking the support library itself would bring its -O0.
target_link_libraries(sanitized_tests PRIVATE $<TARGET_OBJECTS:weft_test_support> Catch2::Catch2)
add_dependencies(sanitized_tests weft_test_support weft)
target_compile_options(sanitized_tests PRIVATE -Og)
catch_discover_tests(sanitized_tests TEST_PREFIX "sanitized: " PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "SKIPPED:")

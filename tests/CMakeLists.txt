find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS iostreams)
find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)
include(Catch)

weft_sources(sources support)
add_library(weft_test_support OBJECT ${sources})
target_link_libraries(weft_test_support PUBLIC weft_platforms Catch2::Catch2 fmt::fmt
                      nlohmann_json::nlohmann_json PRIVATE Boost::iostreams PkgConfig::Zstd)
target_compile_definitions(weft_test_support PRIVATE WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           WEFT_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the library, and optimizing them only slows the build.
target_compile_options(weft_test_support PUBLIC -O0 -Wno-missing-field-initializers)

# unit: plain C++. sim: SystemC elaborations. cli: the weft command. reference: data from outside.
foreach(suite unit sim cli reference)
  weft_sources(sources ${suite})
  add_executable(${suite}_tests ${sources})
  target_link_libraries(${suite}_tests PRIVATE weft_test_support)
  add_dependencies(${suite}_tests weft)
  catch_discover_tests(${suite}_tests TEST_PREFIX "${suite}: "
                       PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "SKIPPED:")
endforeach()
add_dependencies(cli_tests weft-memory-test accelerator)
if(TARGET crc32)
  add_dependencies(cli_tests crc32)
endif()

include(Sanitizers.cmake)

if(WEFT_INSTALL)
  add_test(NAME "install: projects outside the checkout build against an installed Weft"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${PROJECT_BINARY_DIR})
endif()

# The manual: every command runs and every example compiles.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
set(includes "$<TARGET_PROPERTY:weft_model,INCLUDE_DIRECTORIES>")
set(definitions "$<TARGET_PROPERTY:weft_model,COMPILE_DEFINITIONS>")
foreach(page README.md ${pages})
  add_test(NAME "docs: ${page}" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS
           COMMAND tests/docs/run ${PROJECT_BINARY_DIR} ${page} ${CMAKE_CXX_COMPILER} -std=c++20
                   "-I$<JOIN:${includes},;-I>" "-D$<JOIN:${definitions},;-D>")
endforeach()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)

weft_sources(sources run booksim cli)
add_library(weft_platforms STATIC ${sources})
target_link_libraries(weft_platforms PUBLIC weft_testbenches
                      PRIVATE Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)

add_executable(weft main.cpp)
target_link_libraries(weft PRIVATE weft_platforms fmt::fmt)
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
# The generator expression keeps multi-configuration generators from adding a subfolder.
set_target_properties(weft PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

# Each example is a program: examples/memory_test.cpp becomes weft-memory-test.
weft_sources(sources examples)
foreach(source IN LISTS sources)
  get_filename_component(example ${source} NAME_WE)
  string(REPLACE _ - example weft-${example})
  add_executable(${example} ${source})
  target_link_libraries(${example} PRIVATE weft_testbenches fmt::fmt)
  set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
endforeach()

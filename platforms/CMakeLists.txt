find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(WEFT_MUSTACHE_DIR kainjow/mustache.hpp REQUIRED DOC "Has kainjow/mustache.hpp, from libkainjow-mustache-dev")

weft_sources(sources run soc analyze map booksim noxim cli workers sweep explore)
add_library(weft_platforms STATIC ${sources})
target_link_libraries(weft_platforms PUBLIC weft_testbenches
                      PRIVATE Boost::program_options fmt::fmt nlohmann_json::nlohmann_json yaml-cpp
                              Threads::Threads ${CMAKE_DL_LIBS})

include(report/assets.cmake)
weft_report_assets(report_assets.cpp)
weft_sources(sources report)
target_sources(weft_platforms PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/report_assets.cpp)
target_include_directories(weft_platforms SYSTEM PRIVATE ${WEFT_MUSTACHE_DIR})

# No simulation runs through this layer, and small code builds sooner and takes less memory.
target_compile_options(weft_platforms PRIVATE $<$<CONFIG:Release>:-Os>)

add_executable(weft main.cpp scratch_heap.cpp)
target_link_libraries(weft PRIVATE weft_platforms fmt::fmt)
# Loading these as shared libraries would take more memory than an 8x8 mesh does.
set(archives)
foreach(library yaml-cpp boost_program_options boost_iostreams zstd bz2 z)
  find_library(WEFT_ARCHIVE_${library} lib${library}.a)
  list(APPEND archives ${WEFT_ARCHIVE_${library}})
endforeach()
if(NOT archives MATCHES NOTFOUND)
  target_link_libraries(weft PRIVATE weft_testbenches weft_model weft_core ${archives})
  target_link_options(weft PRIVATE LINKER:--as-needed)
endif()
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
# Libraries of device types use the command's own copy of Weft.
set_target_properties(weft PROPERTIES ENABLE_EXPORTS ON)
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

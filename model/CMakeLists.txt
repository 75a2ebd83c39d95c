# Headers are included as <weft/...> in the build tree as they are after installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/weft SYMBOLIC)

# Plain C++: this target cannot link to SystemC.
weft_sources(sources core config topology routing analysis allocation router fast stats energy)
add_library(weft_core STATIC ${sources})
target_include_directories(weft_core PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(weft_core PRIVATE "$<BUILD_INTERFACE:Boost::headers;fmt::fmt;yaml-cpp>")

weft_sources(sources fabric tlm waveform)
add_library(weft_model STATIC ${sources})
add_library(weft::weft ALIAS weft_model)
target_link_libraries(weft_model PUBLIC weft_core weft::systemc PRIVATE $<BUILD_INTERFACE:fmt::fmt>)
target_compile_features(weft_model INTERFACE cxx_std_17)

# Users may link the archives into shared objects. Calls within Weft stay direct, and may be inlined.
foreach(library weft_core weft_model)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${library} PRIVATE -fno-semantic-interposition)
endforeach()

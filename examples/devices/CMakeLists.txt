# A library of device types takes Weft's headers and SystemC. The weft command supplies the rest as it loads it.
function(add_device_library name source)
  add_library(${name} MODULE ${source})
  target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:weft::weft,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(${name} PRIVATE weft::systemc)
  target_compile_features(${name} PRIVATE cxx_std_20)
endfunction()

add_device_library(accelerator accelerator.cpp)

find_package(verilator QUIET)
if(verilator_FOUND)
  # Verilator's own sources are not held to Weft's warnings.
  add_library(crc32_rtl STATIC)
  verilate(crc32_rtl SOURCES crc32.v)
  set_target_properties(crc32_rtl PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(crc32_rtl PRIVATE -w)
  target_compile_definitions(crc32_rtl PUBLIC VL_TIME_CONTEXT)

  add_device_library(crc32 crc32.cpp)
  target_include_directories(crc32 SYSTEM PRIVATE $<TARGET_PROPERTY:crc32_rtl,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(crc32 PRIVATE crc32_rtl)
endif()

# Defines weft::systemc: SystemC with TLM-2.0, and the definitions needed to link against it.
if(TARGET weft::systemc)
  return()
endif()

# A parent project's target comes first, then an Accellera CMake install, then a distribution's package.
if(NOT TARGET SystemC::systemc)
  find_package(SystemCLanguage CONFIG QUIET)
endif()
if(TARGET SystemC::systemc)
  set(weft_systemc_target SystemC::systemc)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(WeftSystemC REQUIRED IMPORTED_TARGET GLOBAL systemc)
  set(weft_systemc_target PkgConfig::WeftSystemC)
endif()

add_library(weft::systemc INTERFACE IMPORTED GLOBAL)
target_link_libraries(weft::systemc INTERFACE ${weft_systemc_target})
target_compile_definitions(weft::systemc INTERFACE SC_INCLUDE_DYNAMIC_PROCESSES)

# The C++ standard that SystemC was built with is part of a link symbol, so find the one that links.
get_target_property(weft_systemc_imported ${weft_systemc_target} IMPORTED)
if(weft_systemc_imported)
  include(CheckCXXSourceCompiles)
  include(CMakePushCheckState)
  foreach(standard 201703 202002 201402)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_REQUIRED_LIBRARIES ${weft_systemc_target})
    set(CMAKE_REQUIRED_DEFINITIONS -DSC_CPLUSPLUS=${standard}L)
    check_cxx_source_compiles("#include <sysc/kernel/sc_ver.h>
      extern \"C\" int sc_main(int, char**) { return 0; }
      int main() { return 0; }" WEFT_SYSTEMC_IS_${standard})
    cmake_pop_check_state()
    if(WEFT_SYSTEMC_IS_${standard})
      target_compile_definitions(weft::systemc INTERFACE SC_CPLUSPLUS=${standard}L)
      break()
    endif()
  endforeach()
endif()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS iostreams)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(Elf REQUIRED IMPORTED_TARGET GLOBAL libelf)

weft_sources(sources .)
add_library(weft_testbenches STATIC ${sources})
target_include_directories(weft_testbenches PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(weft_testbenches PUBLIC weft::weft PRIVATE Boost::iostreams PkgConfig::Elf PkgConfig::Zstd fmt::fmt)

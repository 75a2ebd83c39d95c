# The example programs are built where the RISC-V cross-compiler and picolibc are installed.
find_program(WEFT_RISCV_GCC riscv64-unknown-elf-gcc)
if(WEFT_RISCV_GCC)
  execute_process(COMMAND ${WEFT_RISCV_GCC} -print-file-name=picolibc.specs
                  OUTPUT_VARIABLE specs OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT IS_ABSOLUTE "${specs}")
  set(WEFT_RISCV_GCC WEFT_RISCV_GCC-NOTFOUND CACHE FILEPATH "The RISC-V cross-compiler" FORCE)
  message(STATUS "No riscv64-unknown-elf-gcc with picolibc: the example programs are left out")
  return()
endif()

# Version 2.2 of the ISA counts the CSR instructions as part of I, and so matches the libraries.
set(flags -march=rv32ima -misa-spec=2.2 -mabi=ilp32 -O2 -Wall -Wextra
          --specs=picolibc.specs -nostartfiles -DPICOLIBC_INTEGER_PRINTF_SCANF
          -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x100000
          -Wl,--defsym=__ram=0x80100000,--defsym=__ram_size=0x300000)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/programs)
foreach(name hello locks matmul primes sort timer)
  set(program ${PROJECT_BINARY_DIR}/programs/${name}.elf)
  add_custom_command(OUTPUT ${program} DEPENDS ${name}.c board.c board.h
                     COMMAND ${WEFT_RISCV_GCC} ${flags} ${name}.c board.c -o ${program}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  list(APPEND programs ${program})
endforeach()
add_custom_target(weft_programs DEPENDS ${programs})
add_dependencies(weft weft_programs)

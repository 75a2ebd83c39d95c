#pragma once

#include "platforms/cli/command_line.hpp"

/// The commands of the weft program. Each returns its exit status, or throws InputError.
namespace weft {

inline constexpr int exit_finished = 0;
inline constexpr int exit_design_fails = 1;
inline constexpr int exit_bad_input = 2;

int run_command(const Arguments& arguments);
int sweep_command(const Arguments& arguments);
int explore_command(const Arguments& arguments);
int worker_command(const Arguments& arguments);
int analyze_command(const Arguments& arguments);
int map_command(const Arguments& arguments);
int booksim_command(const Arguments& arguments);
int noxim_command(const Arguments& arguments);
int list_command(const Arguments& arguments);
int schema_command(const Arguments& arguments);

}  // namespace weft

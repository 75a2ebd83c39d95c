#include "tests/support/isolated.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>
#include <systemc>

#include "tests/support/files.hpp"

namespace weft::test {
namespace {

nlohmann::json outcome_of(const std::function<nlohmann::json()>& simulation) {
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
    sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
    try {
        return {{"result", simulation()}};
    } catch (const std::exception& error) {
        return {{"error", error.what()}};
    }
}

}  // namespace

nlohmann::json isolated(const std::function<nlohmann::json()>& simulation) {
    const ScratchFolder folder;
    const auto file = folder / "outcome.json";
    const pid_t child = fork();
    if (child == 0) {
        std::ofstream{file} << outcome_of(simulation);
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (status != 0) throw std::runtime_error{"the simulation died with status " + std::to_string(status)};
    auto outcome = nlohmann::json::parse(read_file(file));
    if (outcome.contains("error")) throw std::runtime_error{outcome["error"].get<std::string>()};
    return outcome["result"];
}

}  // namespace weft::test

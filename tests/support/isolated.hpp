#pragma once

#include <functional>
#include <nlohmann/json.hpp>

namespace weft::test {

/// Runs `simulation` in a child process, as SystemC elaborates once per process, and returns its result.
/// Throws if the child throws, dies or raises a SystemC warning. Assertions belong in the parent.
nlohmann::json isolated(const std::function<nlohmann::json()>& simulation);

}  // namespace weft::test

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

TEST_CASE("the files of Noxim's users run") {
    const auto folder = shared_path("inputs/noxim");
    if (!folder) return;
    const auto delivers = [&](const std::string& config, Arguments flags = {}) {
        INFO(config);
        flags.insert(flags.begin(), {"noxim", "-config", *folder + config});
        CHECK(weft_json(flags)["noxim"]["received_packets"] > 0);
    };
    for (const char* config : {"/examples/default_config.yaml", "/examples/default_configMeshNoHUB.yaml",
                               "/examples/default_configBfly.yaml", "/examples/256_4h.yaml",
                               "/others/2015_default_config.yaml", "/others/2023_default_config.yaml"}) {
        delivers(config);
    }
    const std::string tables = *folder + "/tables/";
    for (const char* table : {"t.txt", "t4.txt", "traffic_mpeg_e.txt"})
        delivers("/examples/default_config.yaml", {"-traffic", "table", tables + table});
    delivers("/others/default_configTABLE.yaml", {"-traffic", "table", tables + "t.txt", "-routing",
                                                  "TABLE_BASED", tables + "routing_table.txt"});
}

}  // namespace
}  // namespace weft::test

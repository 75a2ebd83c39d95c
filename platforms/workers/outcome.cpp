#include "platforms/workers/outcome.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

namespace weft {

Outcome read_outcome(const std::string& printed) {
    using Json = nlohmann::ordered_json;
    const auto number = [](const Json& value) {
        return value.is_number() ? std::optional{value.get<double>()} : std::nullopt;
    };
    try {
        Json json;
        std::istringstream{printed.substr(printed.rfind('{', printed.find("\"format\"")))} >> json;
        json.erase("host");
        const Json& latency = json.at("latency");
        return {json.at("status"),
                {},
                json.dump(),
                number(latency.at("mean")),
                number(latency.at("ci95")),
                number(latency.at("p99")),
                number(json.at("offered")),
                number(json.at("accepted")),
                json.at("optimistic")};
    } catch (const std::exception&) {
        return {};
    }
}

}  // namespace weft

#pragma once

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {

/// A platform file in a folder of its own.
class PlatformFile {
public:
    explicit PlatformFile(const std::string& text) : path_{folder_.write("soc.yaml", text)} {}

    [[nodiscard]] const ScratchFolder& folder() const { return folder_; }
    void add(const std::string& name, const std::string& text) const {
        static_cast<void>(folder_.write(name, text));
    }

    /// Throws unless the command exits with `status`.
    nlohmann::json run(Arguments options = {}, int status = 0) const {  // NOLINT(*-use-nodiscard)
        options.insert(options.begin(), {"run", path_});
        auto result = weft_json(std::move(options), status);
        result.erase("host");
        return result;
    }

    /// The message with which the command refuses it, or nothing.
    [[nodiscard]] std::string complaint(Arguments options = {}) const {
        options.insert(options.begin(), {"run", path_});
        const Outcome outcome = weft_command(std::move(options));
        return outcome.status == 2 && outcome.out.empty() ? outcome.err : "";
    }

private:
    ScratchFolder folder_;
    std::string path_;
};

/// A flow's bandwidth in MB/s.
inline double achieved(const nlohmann::json& result, const std::string& flow) {
    return result.at("flows").at(flow).at("bytes_per_second").get<double>() / 1e6;
}

}  // namespace weft::test

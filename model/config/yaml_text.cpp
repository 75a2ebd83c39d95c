#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

std::string place(const std::string& origin, const YAML::Mark& mark) {
    return fmt::format("{}:{}", origin, std::max(mark.line, 0) + 1);
}

/// Holds a file to the limits before its tree is built, and so bounds the work of whatever walks that tree.
class Census final : public YAML::EventHandler {
public:
    explicit Census(const std::string& origin) : origin_{origin} {}

    void OnDocumentStart(const YAML::Mark& mark) override {
        // At a comma, yaml-cpp finds an empty document and does not move on.
        if (std::exchange(document_, mark.pos) == mark.pos) fail(mark, "a comma is out of place; remove it");
        anchors_.clear();
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { OnScalar(mark, {}, anchor, {}); }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        add(mark, anchors_[anchor] = {1, value.size()});
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (!anchors_.contains(anchor))
            fail(mark, "an alias stands within its own anchor; write the value out");
        add(mark, anchors_[anchor]);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open_.emplace_back(anchor, total_);
        add(mark, {1, 0});
        if (open_.size() > limits::nesting)
            fail(mark, fmt::format("nests deeper than the limit of {} levels", limits::nesting));
    }
    void OnSequenceEnd() override {
        const auto [anchor, before] = open_.back();
        open_.pop_back();
        anchors_[anchor] = {total_.values - before.values, total_.bytes - before.bytes};
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        OnSequenceStart(mark, tag, anchor, style);
    }
    void OnMapEnd() override { OnSequenceEnd(); }

private:
    struct Size {
        std::uint64_t values = 0;
        std::uint64_t bytes = 0;
    };

    void add(const YAML::Mark& mark, Size size) {
        total_ = {total_.values + size.values, total_.bytes + size.bytes};
        if (total_.values <= limits::yaml_values && total_.bytes <= limits::text_file_bytes) return;
        fail(mark, fmt::format("past the limit of {} values or {} bytes, with each alias counted in full",
                               limits::yaml_values, limits::text_file_bytes));
    }

    [[noreturn]] void fail(const YAML::Mark& mark, const std::string& complaint) const {
        throw InputError{place(origin_, mark) + ": " + complaint};
    }

    const std::string& origin_;
    int document_ = -1;
    Size total_;
    std::vector<std::pair<YAML::anchor_t, Size>> open_;  ///< With the total before each.
    std::map<YAML::anchor_t, Size> anchors_;
};

/// Leaves out comment lines, over which yaml-cpp is slow. YAML forbids tabs for indenting, but where a file
/// uses nothing else their meaning is plain.
std::string for_parser(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::size_t first = line.find_first_not_of(" \t");
        lines.push_back(first == std::string_view::npos || line[first] == '#' ? "" : line);
    }
    const bool only_tabs = std::ranges::none_of(lines, [](auto line) { return line.starts_with(' '); });
    std::string result;
    for (const std::string_view line : lines) {
        const std::size_t tabs = only_tabs && !line.empty() ? line.find_first_not_of('\t') : 0;
        result.append(2 * tabs, ' ').append(line.substr(tabs)) += '\n';
    }
    return result;
}

}  // namespace

void for_each_yaml_map(const std::string& text, const std::string& origin,
                       const std::function<void(const YAML::Node&)>& read) {
    // yaml-cpp decodes UTF-16 itself.
    const bool is_utf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    const std::string lines = is_utf16 ? text : for_parser(plain_text(text, origin));
    try {
        std::istringstream stream{lines};
        Census census{origin};
        for (YAML::Parser parser{stream}; parser.HandleNextDocument(census);) {
        }
        for (const YAML::Node& document : YAML::LoadAll(lines)) {
            if (!document.IsMap() && !document.IsNull()) {
                throw InputError{yaml_place(origin, document) + ": expected lines of the form key: value"};
            }
            read(document);
        }
    } catch (const YAML::Exception& error) {
        const bool has_tabs = lines.find("\n\t") != std::string::npos;
        throw InputError{fmt::format("{}: not valid YAML: {}{}", place(origin, error.mark), error.msg,
                                     has_tabs ? "; indent with spaces, not tabs" : "")};
    }
}

std::string yaml_place(const std::string& origin, const YAML::Node& node) {
    return place(origin, node.Mark());
}

}  // namespace weft

#include "tests/support/vcd.hpp"

#include <fstream>
#include <vector>

namespace weft::test {

Vcd::Vcd(const std::string& path) {
    std::ifstream file{path};
    read_definitions(file);
    for (std::string word; file >> word;) {
        if (word == "$comment") {
            while (file >> word && word != "$end") continue;
        } else if (word[0] == '#') {
            now_ = std::stoull(word.substr(1));
        } else if (word[0] == 'b') {
            std::string code;
            file >> code;
            changes_[code][now_] = std::stoull(word.substr(1), nullptr, 2);
        } else if (word[0] != '$') {
            changes_[word.substr(1)][now_] = std::stoull(word.substr(0, 1));
        }
    }
}

void Vcd::read_definitions(std::istream& file) {
    std::vector<std::string> scopes;
    for (std::string word; file >> word && word != "$enddefinitions";) {
        if (word == "$scope") {
            file >> word >> scopes.emplace_back();
        } else if (word == "$upscope") {
            scopes.pop_back();
        } else if (word == "$var") {
            std::string code;
            std::string name;
            file >> word >> word >> code >> word;
            for (std::size_t depth = 1; depth < scopes.size(); ++depth) name += scopes[depth] + ".";
            codes_[name + word] = code;
        }
    }
}

std::uint64_t Vcd::at(const std::string& name, std::uint64_t time) const {
    const auto& changes = changes_.at(codes_.at(name));
    const auto after = changes.upper_bound(time * 1000);
    if (after == changes.begin()) throw std::out_of_range{name + " has no value yet"};
    return std::prev(after)->second;
}

}  // namespace weft::test

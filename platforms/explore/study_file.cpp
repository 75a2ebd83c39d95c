#include <yaml-cpp/yaml.h>

#include <map>
#include <set>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/explore/study.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/workers/workers.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_values = 10'000;

void refuse_timing(const Assignment& assignment) {
    if (lower_case(assignment.key) != "network.timing") return;
    throw InputError{assignment.place + ": a study chooses the timing of each run itself; leave it out"};
}

class Reader {
public:
    explicit Reader(Study& study) : study_{study} {}

    void read(const YAML::Node& document) {
        const std::vector<std::string> names{"format",     "platform",    "set",   "choices",
                                             "objectives", "constraints", "margin"};
        std::map<std::string, YAML::Node> parts;
        for_each_entry(document,
                       [&](const std::string& key, const YAML::Node& value, const std::string& place) {
                           const std::size_t index =
                               at_place(place, [&] { return index_of_name(key, names, "key of a study"); });
                           if (!value.IsNull()) parts.emplace(names[index], value);
                       });
        const auto with = [&](const char* name, auto read_part) {
            if (const auto found = parts.find(name); found != parts.end()) read_part(found->second);
        };
        with("format",
             [&](auto& node) { at_place(place_of(node), [&] { parse_integer(text_of(node), 1, 1); }); });
        with("margin", [&](auto& node) {
            study_.margin = at_place(place_of(node), [&] { return parse_real(text_of(node), 0, 1); });
        });
        with("platform", [&](auto& node) { read_platform(node); });
        with("set", [&](auto& node) { assign(assignments_in(node, {}), study_.folder, study_.base); });
        with("choices", [&](auto& node) { read_choices(node, {}); });
        with("objectives", [&](auto& node) { read_objectives(node); });
        if (study_.measures.empty()) {
            for (const char* name : {"latency", "throughput", "energy", "area"}) measure(name);
        }
        study_.objectives = study_.measures.size();
        with("constraints", [&](auto& node) { read_constraints(node); });
    }

private:
    using EntryReader =
        std::function<void(const std::string& key, const YAML::Node& value, const std::string& place)>;

    [[nodiscard]] std::string place_of(const YAML::Node& node) const { return yaml_place(study_.file, node); }

    /// Aliases may nest and repeat without end, so each step counts.
    void count(const YAML::Node& node) {
        if (++values_ > most_values)
            throw InputError{
                fmt::format("{}: more than the limit of {} values", place_of(node), most_values)};
    }

    void for_each_entry(const YAML::Node& map, const EntryReader& read_entry) {
        if (!map.IsMap() && !map.IsNull())
            throw InputError{place_of(map) + ": expected lines of the form key: value"};
        std::set<std::string> seen;
        for (const auto& entry : map) {
            count(entry.first);
            const std::string place = place_of(entry.first);
            if (!seen.insert(lower_case(entry.first.Scalar())).second)
                throw InputError{
                    fmt::format("{}: {} is given twice; remove one", place, entry.first.Scalar())};
            read_entry(entry.first.Scalar(), entry.second, place);
        }
    }

    static std::string text_of(const YAML::Node& node) { return trimmed(yaml_value(node)); }

    static std::string below(const std::string& section, const std::string& key, const std::string& place) {
        constexpr int deepest = 4;
        if (std::ranges::count(section, '.') > deepest)
            throw InputError{place + ": no setting lies this deep"};
        return section.empty() ? key : fmt::format("{}.{}", section, key);
    }

    void read_platform(const YAML::Node& node) {
        at_place(place_of(node), [&] {
            study_.platform_file = fs::path{study_.file}.parent_path() / text_of(node);
            const fs::path path = study_.platform_file;
            // One spelling, wherever the command is given, so that stored runs are found.
            read_platform_file(fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename(),
                               study_.base);
        });
        make_paths_absolute(study_.base, study_.folder);
    }

    Assignment assignment(const std::string& key, const YAML::Node& value, const std::string& place) {
        Assignment made{key_for(key), at_place(place, [&] { return text_of(value); }), place};
        refuse_timing(made);
        return made;
    }

    Assignments assignments_in(const YAML::Node& map, const std::string& section) {
        Assignments all;
        for_each_entry(map, [&](const std::string& name, const YAML::Node& value, const std::string& place) {
            const std::string key = below(section, name, place);
            if (value.IsMap() && !is_setting(key)) {
                std::ranges::copy(assignments_in(value, key), std::back_inserter(all));
            } else {
                all.push_back(assignment(key, value, place));
            }
        });
        return all;
    }

    [[nodiscard]] bool is_setting(const std::string& key) const {
        const auto found = std::ranges::find(settings_.all(), lower_case(key), &Setting::key);
        return found != settings_.all().end() && !found->field.assign_below;
    }

    [[nodiscard]] bool is_section(const std::string& key) const {
        const std::string name = lower_case(key);
        return std::ranges::any_of(settings_.all(), [&](const Setting& each) {
            return each.key.starts_with(name + ".") ||
                   (each.field.assign_below && each.key == split(name, ".").front());
        });
    }

    void read_choices(const YAML::Node& map, const std::string& section) {
        for_each_entry(map, [&](const std::string& name, const YAML::Node& value, const std::string& place) {
            Choice choice{below(section, name, place)};
            if (value.IsMap() && is_section(choice.name)) return read_choices(value, choice.name);
            if (value.size() == 0)
                throw InputError{
                    fmt::format("{}: {} needs a list of values, as in [2, 4]", place, choice.name)};
            if (value.IsMap()) {
                for_each_entry(value,
                               [&](const std::string& label, const YAML::Node& settings, const std::string&) {
                                   choice.options.push_back({label, assignments_in(settings, {})});
                               });
            } else {
                for (const YAML::Node& item : value) {
                    count(item);
                    const Assignment one =
                        assignment(choice.name, item, item.IsNull() ? place : place_of(item));
                    choice.options.push_back({one.value, {one}});
                }
            }
            add(std::move(choice), place);
        });
    }

    void add(Choice choice, const std::string& place) {
        if (study_.size() * choice.options.size() > Study::most_designs)
            throw InputError{
                fmt::format("{}: this makes more than the limit of {} designs; offer fewer choices", place,
                            Study::most_designs)};
        for (const Choice::Option& option : choice.options) {
            for (const Assignment& each : option.assignments) {
                if (chosen_in_.try_emplace(lower_case(each.key), study_.choices.size()).first->second !=
                    study_.choices.size())
                    throw InputError{
                        fmt::format("{}: {} is in two choices; remove one", each.place, each.key)};
            }
            try_out(option);
        }
        study_.choices.push_back(std::move(choice));
    }

    /// A value that is wrong by itself is the file's fault. One that is wrong beside others rules out a
    /// design.
    void try_out(const Choice::Option& option) const {
        RunSpec spec = study_.base;
        assign(option.assignments, study_.folder, spec);
        for (const Assignment& each : option.assignments) {
            at_place(each.place, [&] { refuse_output_files(spec); });
            if (lower_case(each.key) != "network.topology") continue;
            NetworkSpec alone;
            alone.topology = spec.network.topology;
            try {
                make_topology(alone);
            } catch (const InputError& error) {
                throw InputError{fmt::format("{}: {} (in a list, a value with a comma needs quotes)",
                                             each.place, error.what())};
            }
        }
    }

    std::size_t measure(const std::string& name) {
        Measure measure = measure_named(name, study_.spec_of(study_.size()));
        const std::size_t index =
            std::ranges::find(study_.measures, measure.name, &Measure::name) - study_.measures.begin();
        if (index == study_.measures.size()) study_.measures.push_back(std::move(measure));
        return index;
    }

    void read_objectives(const YAML::Node& node) {
        at_place(place_of(node), [&] {
            for (const std::string& name : split(text_of(node), ",")) {
                count(node);
                measure(name);
            }
        });
    }

    void read_constraints(const YAML::Node& map) {
        for_each_entry(map, [&](const std::string& name, const YAML::Node& value, const std::string& place) {
            at_place(place, [&] {
                const std::size_t index = measure(name);
                study_.constraints.push_back({index, study_.measures[index].parse(text_of(value))});
            });
        });
    }

    Study& study_;
    RunSpec scratch_;
    Settings settings_ = run_settings(scratch_);
    std::map<std::string, std::size_t> chosen_in_;
    std::size_t values_ = 0;
};

}  // namespace

Study read_study(const std::string& path, const Assignments& overrides) {
    std::ranges::for_each(overrides, refuse_timing);
    const std::string text = read_text_file(path);
    Study study;
    study.file = path;
    study.folder = fs::canonical(fs::absolute(path).parent_path());
    study.overrides = overrides;
    for_each_yaml_map(text, path, [&](const YAML::Node& document) {
        if (document.IsNull()) return;
        if (study.objectives != 0)
            throw InputError{yaml_place(path, document) + ": a second study; give each a file"};
        Reader{study}.read(document);
    });
    if (study.choices.empty())
        throw InputError{path + ": has no choices; add some, as in choices: {vcs: [2, 4]}"};
    refuse_output_files(study.spec_of(study.size()));
    return study;
}

}  // namespace weft

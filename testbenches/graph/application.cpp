#include "testbenches/graph/application.hpp"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>
#include <filesystem>

#include <weft/core/error.hpp>

#include "testbenches/graph/readers.hpp"

namespace weft {
namespace {

bool is_utf8(const std::string& line) {
    for (auto next = line.begin(); next != line.end();) {
        const auto letter = boost::locale::utf::utf_traits<char>::decode(next, line.end());
        if (letter == 0 || !boost::locale::utf::is_valid_codepoint(letter)) return false;
    }
    return true;
}

Application read_app(const GraphText& text) {
    Application application;
    text.for_each_line([&](std::string_view line) {
        const auto words = words_of(line, "#");
        if (words.empty() || words.front().starts_with('[')) return;
        if (application.tasks.empty()) {
            if (words.size() != 1) throw InputError{"expected the number of tasks, alone on its line"};
            const auto count = parse_integer(words[0], 1, limits::tasks);
            for (unsigned task = 0; task < count; ++task) application.tasks.push_back({std::to_string(task)});
            return;
        }
        if (words.size() != 3) throw InputError{"expected an edge, as SOURCE DESTINATION BANDWIDTH"};
        const auto task = [&](const std::string& word) {
            return static_cast<unsigned>(parse_integer(word, 0, application.tasks.size() - 1));
        };
        application.edges.push_back({task(words[0]), task(words[1]), parse_real(words[2], 0, most_amount)});
    });
    return application;
}

void refuse_cycles(const Application& application, const std::string& path) {
    std::vector<unsigned> waits(application.tasks.size());
    std::vector<std::vector<unsigned>> successors(waits.size());
    for (const auto& edge : application.edges) {
        ++waits[edge.to];
        successors[edge.from].push_back(edge.to);
    }
    std::vector<unsigned> ready;
    for (unsigned task = 0; task < waits.size(); ++task) {
        if (waits[task] == 0) ready.push_back(task);
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        for (const unsigned successor : successors[ready[next]]) {
            if (--waits[successor] == 0) ready.push_back(successor);
        }
    }
    if (ready.size() == waits.size()) return;
    // Going back from any task that is left ends up on a cycle.
    std::vector<unsigned> awaited(waits.size());
    unsigned task = 0;
    for (const auto& edge : application.edges) {
        if (waits[edge.from] != 0) awaited[task = edge.to] = edge.from;
    }
    for (std::size_t step = 0; step < waits.size(); ++step) task = awaited[task];
    throw InputError{
        fmt::format("{}: task \"{}\" waits for itself, by way of \"{}\"; remove an edge of that cycle", path,
                    application.tasks[task].name, application.tasks[awaited[task]].name)};
}

}  // namespace

unsigned TaskNames::find_or_add(const std::string& name) {
    auto& tasks = application_.tasks;
    if (name.empty()) throw InputError{"a task has no name; give it one"};
    if (!is_utf8(name)) throw InputError{"a task's name is not UTF-8; save the file as UTF-8"};
    const auto [entry, is_new] = numbers_.try_emplace(lower_case(name), tasks.size());
    if (is_new) tasks.push_back({name});
    if (tasks.size() > limits::tasks)
        throw InputError{fmt::format("the limit is {} tasks; divide the graph", limits::tasks)};
    if (tasks[entry->second].name == name) return entry->second;
    throw InputError{fmt::format(R"("{}" and "{}" differ only in letter case; spell one task one way)", name,
                                 tasks[entry->second].name)};
}

Settings mapping_settings(GraphSpec& spec) {
    return {
        {"graph.scale", "scale", field::real(spec.scale, 1e-9, 1e9),
         "Multiplies a graph's bandwidths or message sizes."},
        {"graph.capacity", "capacity", field::bandwidth(spec.capacity),
         "The most that a placement may put on a link between routers; by default what the link carries."},
        {"graph.effort", "effort", field::real(spec.effort, 0.001, 1000),
         "Multiplies the work spent on finding a placement."},
        {"graph.time_unit", "time-unit", field::time(spec.time_unit, 1e-12, 1),
         "For TGFF, the unit of its execution times; by default 1 s."},
        {"graph.arc_bytes", "arc-bytes", field::size(spec.arc_bytes),
         fmt::format("For TGFF with no table of quantities, the size of each message; by default {} B.",
                     GraphSpec::default_arc_bytes)},
        {"graph.processor", "processor", field::integer(spec.processor, 0, 1'000'000),
         "For TGFF, the number of the table that gives execution times; by default the first."},
    };
}

Settings graph_settings(GraphSpec& spec) {
    Settings settings{
        {"graph.file", "graph", field::path(spec.file, "a CSV, .app or .tgff file"),
         "An application's graph, in place of synthetic traffic."},
        {"graph.placement", "placement", field::path(spec.placement, "the output of weft map --json"),
         "The node of each task; by default where weft map puts it."},
    };
    settings += mapping_settings(spec);
    return settings;
}

Application read_application(const GraphSpec& spec) {
    const GraphText text{spec.file, plain_text(read_text_file(spec.file), spec.file)};
    const std::string extension = lower_case(std::filesystem::path{spec.file}.extension().string());
    const bool is_tgff = extension == ".tgff";
    if (!is_tgff && (spec.time_unit != 0 || spec.arc_bytes != 0 || spec.processor))
        throw InputError{"--time-unit, --arc-bytes and --processor are for .tgff files; leave them out"};
    Application application = is_tgff               ? read_tgff(text, spec)
                              : extension == ".app" ? read_app(text)
                                                    : read_csv_graph(text);
    if (application.tasks.empty()) throw InputError{spec.file + ": it has no tasks; add some"};
    if (application.kind == Application::Kind::dependencies) refuse_cycles(application, spec.file);
    for (auto& edge : application.edges) edge.amount *= spec.scale;
    return application;
}

}  // namespace weft

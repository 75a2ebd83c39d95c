#pragma once

#include <string>
#include <vector>

#include <weft/config/settings.hpp>

namespace weft {

/// The `graph` section of a platform file.
struct GraphSpec {
    std::string file;
    std::string placement;
    double scale = 1;
    double capacity = 0;  ///< In bytes per second; 0 for what each link carries.
    double effort = 1;

    // For TGFF files.
    double time_unit = 0;         ///< In seconds; 0 for one second.
    std::uint64_t arc_bytes = 0;  ///< 0 for `default_arc_bytes`.
    std::optional<std::uint64_t> processor;

    static constexpr unsigned default_arc_bytes = 1024;
};

/// Those for reading and placing a graph.
Settings mapping_settings(GraphSpec& spec);
/// Those, and the files of a run.
Settings graph_settings(GraphSpec& spec);

/// Tasks, and what passes between them.
struct Application {
    static constexpr double megabyte = 1e6;

    enum class Kind {
        communication,  ///< Edges are endless flows, in MB/s.
        dependencies    ///< Edges are messages, in bytes. A task computes once all of its own have come.
    };

    struct Task {
        std::string name;
        double seconds = 0;
    };

    struct Edge {
        unsigned from = 0;
        unsigned to = 0;
        double amount = 0;
    };

    Kind kind = Kind::communication;
    std::vector<Task> tasks;
    std::vector<Edge> edges;
};

/// Reads a .app or .tgff file, or else a CSV. Throws InputError.
Application read_application(const GraphSpec& spec);

}  // namespace weft

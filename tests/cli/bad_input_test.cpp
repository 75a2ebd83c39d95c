#include <fmt/format.h>

#include <set>

#include <weft/core/limits.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    while (times-- != 0) all += text;
    return all;
}

/// Runs a line of shell in a folder, under a cap of 2 GB of memory.
Outcome shell(const ScratchFolder& folder, const std::string& line) {
    return execute({"bash", "-c", "cd \"$0\" && ulimit -v 2000000 && PATH=$1:$PATH && " + line, folder / "",
                    binary_path("")});
}

std::set<std::string> names_in(const ScratchFolder& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{folder / ""})
        names.insert(entry.path().filename());
    return names;
}

struct BadInput {
    std::string arguments;
    std::string cause;
    std::string text{};  ///< Of the file that the arguments name as "in" or "in.ENDING".
};

const std::string chip =
    "network: {topology: 'mesh:2x2'}\nduration: 1 us\ndevices:\n  ram: {type: memory, node: 3, base: 0, "
    "size: 1 MiB}\n";
const std::string busy_chip = chip + "  cpu: {type: traffic, node: 0, target: ram, read: max}\n";

std::vector<BadInput> bad_inputs() {
    const auto device = [](const std::string& type, const std::string& file) {
        return fmt::format(
            "run chip.yaml --set devices.m.type={} --set devices.m.node=0 --set devices.m.file={}", type,
            file);
    };
    const std::string trace = "time_ns,command,address,bytes\n";
    const std::string flows = "source,destination,bandwidth\n";
    const std::string mesh = "topology = mesh; k = 4; n = 2; routing_function = dor;";
    const std::string study = "set: {topology: 'mesh:2x2'}\nchoices: {vcs: [1, 2]}\n";
    const std::string anynet = "router 0 node 0 router 1\nrouter 1 node 1\n";
    return {
        // Commands and options.
        {"", "Usage: weft"},
        {"rnu", "unknown command"},
        {"run --topolgy mesh:2", "the nearest is --topology"},
        {"run --topology mush:4x4", "choose from line"},
        {"run --topology mesh", "as in mesh:8x8"},
        {"run --topology mesh:4x0", "\"0\" is not a whole number"},
        {"run --topology torus:8x8 --vcs 1", "needs 2 virtual channels"},
        {"run --set network.ring_channels=shared", "has no rings"},
        {"run --set network.priority_step=5", "no effect without priorities"},
        {"run --topology ring:8 --vcs 1 --flow-control drop", "network.vcs has no effect"},
        {"run --routing best", "unknown routing"},
        {"run --rate 1.5", "--rate"},
        {"run --rate nan", "--rate"},
        {"run --rate 0,2", "--rate"},
        {"run --vcs -1", "--vcs"},
        {"run --vcs", "--vcs"},
        {"run --clock 1000", "GHz"},
        {"run --set vcs=2", "the nearest is \"network.vcs\""},
        {"run --set network.vcs", "KEY=VALUE"},
        {"run --vcd-to 100", "without --vcd"},
        {"run --vcd a.vcd --vcd-routers 64", "routers 0 to 63"},
        {"run a.yaml b.yaml", "one platform file"},
        {"analyze --flow-control circuit", "has no figures for \"circuit\""},
        {"analyze a.yaml b.yaml", "one platform file"},
        {"map", "takes one graph file"},
        {"list absent.yaml", "absent.yaml: cannot read"},
        {"schema absent.yaml", "absent.yaml: cannot read"},
        {"sweep --rates 0.1,2", "--rates"},
        {"sweep --compare routing", "KEY=A,B"},
        {"sweep --jobs 0", "--jobs"},
        {"sweep --topology mush:4x4", "choose from line"},
        {"explore", "one study file"},
        {"explore absent.yaml", "absent.yaml: cannot read"},
        {"explore in.yaml", "in.yaml:1", "chioces: {network.vcs: [1, 2]}"},
        {"explore in.yaml --vcs 8", "the choice \"vcs\" sets network.vcs", study},
        {"explore in.yaml --set Network.VCs=8", "the choice \"vcs\" sets network.vcs", study},
        {"explore in.yaml --timing fast", "(--timing): a study chooses", study},
        {"run in.yaml", "give it to weft explore", study},
        {"sweep --compare vcs=1,2 --compare network.vcs=3,4", "network.vcs is compared twice"},
        {"sweep --compare vcs=1,2 --vcs 4", "network.vcs is set by an option too"},
        {"sweep --compare topology=mesh:4x4,fattree:4,2", "separate them with ;"},
        {"sweep --compare topology=mesh:2,mesh:0", "weft: topology mesh:0: \"0\" is not"},
        {"run --topology mesh:2x2 --set network.threads=5", "takes at most 4"},
        // Limits.
        {"run --topology mesh:9999x9999", "65536 nodes"},
        {"analyze --topology mesh:257x256", "65536 nodes"},
        {"run --topology full:513", "262144 channels"},
        {"run --topology crossbar:65536", "the limit is 16384"},
        {"run --topology hypercube:16", "1 to 15"},
        {"run --vcs 65", "to 64"},
        {"run --buffer 16385", "to 16384"},
        {"run --topology mesh:99x99 --buffer 9999", "flits of buffer"},
        {"run --cycles 1e13", "1000000000000"},
        {"run --topology mesh:65x65 --routing table:in", "the limit is 16777216", "0 1 1"},
        {"run /dev/zero", "limit of 4194304 bytes"},
        {"run --routing table:/dev/zero", "limit of 67108864 bytes"},
        {"run --routing table:in", "limit of 4194304 lines", std::string(limits::table_lines + 1, '\n')},
        {"run in.yaml", "limit of 32 levels", std::string(100'000, '[')},
        {"run in.yaml", "each alias counted",
         "a: &a [" + repeated("1,", 999) + "1]\nb: [" + repeated("*a,", 999) + "1]"},
        {"run in.yaml", "4096 devices",
         chip + "  cpu: {type: traffic, node: all, count: 2000, target: ram, read: max}"},
        {device("atp", "in.atp"), "limit of 32 levels", repeated("a {", 100)},
        {device("replay", "/dev/zero"), "longer than 4096 bytes"},
        {"map in.app", "1 to 1024", "2000\n"},
        // Platform and topology files.
        {"run absent.yaml", "absent.yaml: cannot read"},
        {"run .", "Is a directory"},
        {"run in.yaml", "is empty", "\n"},
        {"run in.yaml", "in.yaml:3: unknown key", "network:\n  vcs: 2\n  bufer: 4\n"},
        {"run in.yaml", "in.yaml:3: network.vcs is given twice", "network:\n  vcs: 2\n  vcs: 4\n"},
        {"run in.yaml", "not valid YAML", "network: {vcs: 2\n"},
        {"run in.yaml", "a comma is out of place", "{format: 1},\n"},
        {"run in.yaml", "key: value", mesh},
        {"run in.yaml", "not plain text", std::string{"PK\0\0", 4}},
        {"run in.yaml", "\"?[2J\"", "network: {vcs: \"\\e[2J\"}"},
        {"run in.yaml", "unknown device type", chip + "  gpu: {type: shader, node: 0}"},
        {"run in.yaml", "in.yaml:5", chip + "  cpu: {type: traffic, node: 4, target: ram, read: max}"},
        {"run --topology file:in", "no router 1", "router 0 node 0 router 2\nrouter 2 node 1\n"},
        {"run --topology file:in.yaml", "in.yaml:2", "nodes:\n  0: {router: -1}\n"},
        {"run --topology mesh:2 --routing table:in", "no entry for destination 0", "0 1 1\n"},
        {"run --topology mesh:3 --routing source:in", "in:1: the route ends at router 1", "0 2 1\n"},
        // Workloads.
        {"run --trace in.tra", "not a netrace trace", "time,source,destination\n"},
        {"run --trace in.tra.bz2", "not compressed as its extension", "plain text"},
        {device("replay", "in.csv"), "no header with the column command", "time_ns,address,bytes\n0,0,4\n"},
        {device("replay", "in.csv"), "in.csv:2: unknown command", trace + "0,fetch,0,4\n"},
        {device("replay", "in.csv.gz"), "in.csv.gz:1", trace},
        {device("atp", "in.atp"), "never closed", "profile { type: READ"},
        {"map in.csv", "in.csv:2: bandwidth", flows + "a,b,fast\n"},
        {"map in.csv", "waits for itself", "source,destination,bytes\na,b,1\nb,a,1\n"},
        {"map in.app --topology mesh:2", "3 tasks", "3\n0 1 5\n"},
        {"map in.tgff", "has not ended", "@GRAPH 0 {\nTASK a TYPE 0\n"},
        {"run --graph graph.csv --placement in.json", "task \"b\" needs a node",
         R"({"placement": {"a": 0, "b": 1.5}})"},
        // BookSim's and Noxim's files.
        {"booksim absent.cfg", "absent.cfg: cannot read"},
        {"booksim in.cfg", "num_vcs", mesh + "num_vc = 2;"},
        {"booksim in.cfg", "in.cfg:2", mesh + "\nk 4;"},
        {"booksim in.cfg k=1000", "65536 nodes", mesh},
        {"booksim in.cfg injection_rate=fast", "injection_rate", mesh},
        {"booksim in.cfg injection_rate = 0.02", "leave out the blanks", mesh},
        {"booksim in.cfg injection_rate= 0.02", "leave out the blanks", mesh},
        {"booksim in.cfg --emit-yaml --report a.html", "only one of --emit-yaml and --report", mesh},
        {"noxim", "-config FILE"},
        {"noxim -config in.yaml", "in.yaml:1: buffer_depth takes one value", "buffer_depth: [4, 8]"},
        {"noxim -config in.yaml", "verbose_mode: unknown value", "verbose_mode: LOUD"},
        {"noxim -config in.yaml", "trace_filename", "trace_mode: true"},
        {"noxim -config noc.yaml -flit 33", "multiple of 8"},
        {"noxim -config noc.yaml -dimx 999 -dimy 999", "65536 nodes"},
        {"noxim -config noc.yaml -power noc.yaml", "Energy map"},
        {"noxim -config noc.yaml -pir 0.01", "-pir RATE poisson"},
        {"noxim -config noc.yaml -traffic table absent.txt", "absent.txt is neither"},
        {"noxim -config noc.yaml -traffic table in", "in:1: write SOURCE DESTINATION", "0,1,0.5\n"},
        {"noxim -config noc.yaml -topology OMEGA -routing DELTA -asciimonitor",
         "only a two-dimensional mesh"},
        // Outputs. These runs would take hours, were the paths not checked first.
        {"run --cycles 1e11 --vcd absent/a.vcd", "absent/a.vcd: cannot write"},
        {"run --cycles 1e11 --follow 0 --hop-log absent/a.csv", "absent/a.csv: cannot write"},
        {"run --cycles 1e11 --follow 0 --diagram .", "not a regular file"},
        {"run --cycles 1e11 --follow 0 --diagram a.png", "cannot write a .png file"},
        {"run --cycles 1e11 --follow 0 --diagram a.txt --hop-log ./a.txt", "named twice"},
        {"run busy.yaml --duration 100s --record absent/a.csv", "absent/a.csv: cannot write"},
        {"run busy.yaml --vcd ./busy.yaml", "as an input too"},
        {"analyze --topology file:in --svg in", "as an input too", anynet},
        {"analyze --graph graph.csv --dot graph.csv", "as an input too"},
        {"booksim in.cfg --vcd in.cfg", "as an input too", mesh},
        {"booksim in.cfg --topology file:graph.csv --vcd graph.csv", "as an input too", mesh},
        {"noxim -config noc.yaml --vcd noc.yaml", "as an input too"},
        {"noxim -config noc.yaml -traffic table in --vcd in", "as an input too", "0 1 0.5\n"},
        {"sweep --topology file:in.html --report in.html", "as an input too", anynet},
        {"run --cycles 1e11 --report a.pdf", "ends in .html"},
        {"noxim -config noc.yaml --report a", "ends in .html"},
        {"sweep --cycles 1e11 --csv absent/a.csv", "absent/a.csv: cannot write"},
        {"sweep --cycles 1e11 --svg absent/a.svg", "absent/a.svg: cannot write"},
        {"analyze --svg absent/a.svg", "absent/a.svg: cannot write"},
        {"run --cycles 100 >/dev/full", "standard output: No space left"},
        {"list >/dev/full", "standard output: No space left"},
        {"--version >&-", "standard output: Bad file descriptor"},
    };
}

TEST_CASE("bad input gets status 2 and a message that names the cause, and leaves no file") {
    for (const auto& [arguments, cause, text] : bad_inputs()) {
        const ScratchFolder folder;
        const std::size_t ending = arguments.find("in.");
        const std::string input = ending == std::string::npos
                                      ? "in"
                                      : arguments.substr(ending, arguments.find(' ', ending) - ending);
        for (const auto& file : {std::pair{input, text},
                                 {"chip.yaml", chip},
                                 {"busy.yaml", busy_chip},
                                 {"noc.yaml", "mesh_dim_x: 4"},
                                 {"graph.csv", "source,destination,bandwidth\na,b,1"}})
            static_cast<void>(folder.write(file.first, file.second));
        const auto before = names_in(folder);
        const Outcome outcome = shell(folder, "weft " + arguments);
        CAPTURE(arguments);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, mentions(cause));
        CHECK(names_in(folder) == before);
    }
}

TEST_CASE("a study's front does not replace its platform") {
    const ScratchFolder folder;
    const std::string text = "network: {topology: 'line:2'}\nrun: {cycles: 100}\n";
    const std::string platform = folder.write("design-0.yaml", text);
    static_cast<void>(
        folder.write("study.yaml", "platform: design-0.yaml\nchoices: {vcs: [1]}\nobjectives: area"));
    CHECK_THAT(shell(folder, "weft explore study.yaml --out .").err, mentions("as an input too"));
    CHECK(read_file(platform) == text);
}

TEST_CASE("a run that cannot finish says why, and leaves an earlier result as it was") {
    const auto stopped = [](const std::string& name, const std::string& line) {
        const ScratchFolder folder;
        static_cast<void>(folder.write("busy.yaml", busy_chip));
        const std::string earlier = folder.write(name, "earlier");
        const Outcome outcome = shell(folder, line + "; echo status $? >&2");
        CHECK(read_file(earlier) == "earlier");
        CHECK(names_in(folder) == std::set<std::string>{"busy.yaml", name});
        return outcome.err;
    };
    const std::string record = "weft run busy.yaml --duration 100s --record a.csv";
    // With job control, a command in the background still hears Ctrl-C.
    const auto signalled = [](const std::string& command, const std::string& signal) {
        return fmt::format(
            "set -m; {} & until [ -s a.*.partial* ]; do sleep 0.01; done; kill -{} $!; wait $!", command,
            signal);
    };
    CHECK_THAT(stopped("a.csv", signalled(record, "INT")),
               mentions("weft: interrupted") && mentions("status 130"));
    CHECK_THAT(stopped("a.csv", signalled(record, "TERM")),
               mentions("weft: interrupted") && mentions("status 143"));
    // A limit on a file's size fails a write as a full disk does.
    CHECK_THAT(stopped("a.csv", "ulimit -f 1; " + record),
               mentions("a.csv: cannot write") && mentions("status 2"));
    CHECK_THAT(stopped("a.svg", "ulimit -f 1; weft analyze --svg a.svg"),
               mentions("a.svg: cannot write") && mentions("status 2"));
    CHECK_THAT(
        stopped("a.csv",
                "ulimit -v 200000; weft run --topology mesh:64x64 --buffer 1024 --follow 0 --hop-log a.csv"),
        mentions("out of memory") && mentions("status 2"));
    CHECK_THAT(stopped("a.csv",
                       "set -o pipefail; weft run --topology mesh:24x24 --cycles 1 --warmup 0 --json | true"),
               mentions("standard output: Broken pipe") && mentions("status 2"));
}

}  // namespace
}  // namespace weft::test

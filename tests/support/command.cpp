#include "tests/support/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/files.hpp"

namespace weft::test {

Outcome execute(Arguments words) {
    const ScratchFolder folder;
    const std::string out = folder / "out";
    const std::string err = folder / "err";
    std::vector<char*> argv;
    for (auto& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, S_IRWXU);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, S_IRWXU);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, argv[0], &streams, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0) throw std::runtime_error{"cannot run " + words[0]};

    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
}

Outcome weft_command(Arguments arguments) {
    arguments.insert(arguments.begin(), binary_path("weft"));
    return execute(std::move(arguments));
}

nlohmann::json weft_json(Arguments arguments, int status) {
    arguments.emplace_back("--json");
    const Outcome outcome = weft_command(std::move(arguments));
    if (outcome.status != status) {
        throw std::runtime_error{"weft exited with " + std::to_string(outcome.status) + ": " + outcome.err};
    }
    return nlohmann::json::parse(outcome.out);
}

}  // namespace weft::test

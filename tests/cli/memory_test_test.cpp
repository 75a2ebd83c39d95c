#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {

TEST_CASE("the memory test platform reads back what it wrote") {
    const std::string program = binary_path("weft-memory-test");
    for (const Arguments& words :
         {Arguments{program}, Arguments{program, "{topology: 'torus:8x2', timing: fast}"}}) {
        const Outcome outcome = execute(words);
        CHECK(outcome.status == 0);
        CHECK_THAT(outcome.out, mentions("8000 of 8000 transactions were right"));
    }
    const Outcome refused = execute({program, "{topolgy: 'mesh:2x2'}"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, mentions("topology"));
}

}  // namespace weft::test

// lambdavr as a server or a headless player, with a home folder of its own and a console to type into.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include "core/base/error.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {

class Participant : public Lambdavr {
public:
    using Words = std::vector<std::string>;

    // The home folder is named after the player.
    Participant(const std::string& name, Words arguments, const Words& environment = {},
                const Words& program = {buildFolder() / "bin/lambdavr"})
        : Lambdavr(argumentsOf(name, std::move(arguments)), environment, outputFolder() / name,
                   withConsole(outputFolder() / name / "console", program)),
          console_(::open((home / "console").c_str(), O_RDWR | O_CLOEXEC)) {}

    void type(const std::string& line) const { writeAll(console_, asBytes(line + '\n')); }

    // Throws, with the output, if it never comes.
    void await(std::string_view text) {
        if (!waitForOutput(text)) fail("\"{}\" is not in:\n{}", text, output());
    }

    // The last that it has printed.
    std::string invitation() {
        await("\njoin: ");
        const std::string text = output();
        const size_t start = text.rfind("\njoin: ") + 7;
        return text.substr(start, text.find('\n', start) - start);
    }

    State awaitPlayers(size_t count) {
        await("\n");  // Until it has started, the signal for a dump would end it.
        return dumpUntil([count](const State& now) { return now.players.size() == count; });
    }

private:
    // Only dumps are drawn.
    static Words argumentsOf(const std::string& name, Words arguments) {
        arguments.insert(arguments.begin(),
                         {"+name", name, "--headless", "--diag=eye_size=16", "--diag=draw_from=1000000000"});
        return arguments;
    }

    static Words withConsole(const Path& pipe, Words program) {
        create_directories(pipe.parent_path());
        ::mkfifo(pipe.c_str(), 0600);
        program.insert(program.begin(), {"sh", "-c", R"(exec "$@" <>"$0")", pipe});
        return program;
    }

    Descriptor console_;
};

}  // namespace fl::test

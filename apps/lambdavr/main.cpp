#include <algorithm>

#include <CLI/CLI.hpp>

#include "core/base/crash_report.h"
#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/log_history.h"
#include "lambdavr/frontend/display/refresh_rate.h"
#include "lambdavr/frontend/run.h"
#include "lambdavr/frontend/serve.h"
#include "lambdavr/tools/bench/bench.h"
#include "lambdavr/tools/bug_report.h"
#include "lambdavr/tools/check.h"
#include "lambdavr/tools/inspect.h"
#include "lambdavr/tools/package_commands.h"

namespace {

using namespace fl;

enum ExitCode { kDone = 0, kFailed = 1, kBadArguments = 2 };

struct Arguments {
    frontend::Options options;
    std::vector<std::string> diagnostics;
    bench::Options bench;
    bool flat = false;
    bool headless = false;
    Path file;
    std::string name;
    bool consents = false;
    std::optional<std::string> invitation;
    std::string save;
    bool opensPort = false;
};

void declareBench(CLI::App& app, bench::Options& to) {
    CLI::App* command = app.add_subcommand("bench", "Play fixed routes off screen, and print what they cost");
    command->add_option("PARTS", to.parts, "Default: all but together")
        ->check(CLI::IsMember(std::vector<std::string>(bench::kParts.begin(), bench::kParts.end())));
    command->add_option("--frames", to.framesPerSpot, "For a turn at each spot. Default: 180")
        ->check(CLI::Range(1, 100'000));
    command->add_option("--level-changes", to.levelChanges, "Default: 100")->check(CLI::Range(1, 100'000));
    command->add_option("--pictures", to.pictures, "Write the view at each spot there")->type_name("DIR");
}

CLI::App* declareServe(CLI::App& app, Arguments& to) {
    CLI::App* command =
        app.add_subcommand("serve", "Host a game with no player or GPU, and print its invitation");
    CLI::Option* deathmatch = command->add_flag("--deathmatch", to.options.deathmatch, "In place of co-op");
    command->add_option("--load", to.save, "The save to start from")->type_name("NAME")->excludes(deathmatch);
    command->add_flag("--open-port", to.opensPort, "Ask the router to let the internet reach the port");
    command->footer(
        "It also takes --map, --port, --game, --data and --home, and console commands on standard input.");
    return command;
}

void declare(CLI::App& app, Arguments& to) {
    app.set_version_flag("--version", "lambdavr " FL_VERSION);
    app.add_option("--data", to.options.data,
                   "The folder that holds valve/. Default: Steam's Half-Life, else range")
        ->type_name("DIR");
    app.add_option("--game", to.options.game, "The game or mod, by its folder's name")->type_name("NAME");
    app.add_option("--home", to.options.home,
                   "For saves, settings, the log and additions. Default: ~/.local/share/lambdavr")
        ->type_name("DIR");
    app.add_option("--map", to.options.map, "The map to start, in place of the menu")->type_name("NAME");
    CLI::Option* flat = app.add_flag("--flat", to.flat, "Play in a window, with keyboard and mouse");
    app.add_flag("--headless", to.headless, "Draw both eyes off screen, at a fixed time step")
        ->excludes(flat);
    CLI::Option* join = app.add_option("--join", to.invitation, "Join the game that this invitation leads to")
                            ->type_name("INVITATION")
                            ->excludes("--map");
    app.add_option(
           "--port", to.options.port,
           fl::format("The UDP port to host on. Default: {}, or any if that is taken", network::kDefaultPort))
        ->type_name("N");
    app.add_option("--diag", to.diagnostics, "A setting of vr-diag.ini. May be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);

    app.fallthrough();
    declareServe(app, to)->excludes(join);
    app.add_subcommand("check", "Read the whole game, and name what is missing or damaged");
    CLI::App* add = app.add_subcommand("add", "Install or update a mod, a map pack or an add-on");
    add->add_option("FILE", to.file, "A ZIP, 7z, RAR or tar archive, or one map")->required();
    add->add_flag("--yes", to.consents, "Ask nothing, even if it changes a game's own code or maps");
    app.add_subcommand("list", "Name the games, and all that has been added");
    CLI::App* remove = app.add_subcommand("remove", "Remove a mod, add-on or map pack, and keep its saves");
    remove->add_option("NAME", to.name, "As list prints it")->required();
    remove->add_flag("--yes", to.consents, "Ask nothing, even if files of your own may go with it");
    app.add_subcommand("inspect", "Describe a map, model, sprite, WAD or PAK as JSON")
        ->add_option("FILE", to.file)
        ->required();
    app.add_subcommand("report", "Bundle the logs, timings and settings for a bug report");
    declareBench(app, to.bench);
    app.require_subcommand(0, 1);
    app.footer("Arguments such as +skill 3 are console commands.");
}

// A command runs from its "+" to the next command or option. Returns the other arguments.
std::vector<std::string> takeCommands(std::span<char*> arguments, std::vector<std::string>& commands) {
    std::vector<std::string> others;
    bool inCommand = false;
    for (const std::string_view argument : arguments) {
        inCommand = argument.starts_with('+') || (inCommand && !argument.starts_with("--"));
        (inCommand ? commands : others).emplace_back(argument);
    }
    return others;
}

// A full disk is no reason not to play.
void startLog(const Path& home) {
    int file = -1;
    try {
        file = logAlsoTo(home / "lambdavr.log");
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
    reportCrashes("lambdavr", file);
}

int check(frontend::Options options) {
    if (options.game.empty()) options.game = "valve";
    return tools::checkGame(frontend::mountGame(options)) == 0 ? kDone : kFailed;
}

int add(const Arguments& arguments) {
    const frontend::Options& options = arguments.options;
    packages::Addition addition{arguments.file, options.data, options.home};
    if (!options.game.empty()) addition.game = options.game;
    tools::add(addition, arguments.consents);
    return kDone;
}

int start(std::span<char*> words) {
    if (!words.empty() && std::string_view(words[0]) == frontend::kRefreshRateCommand) {
        return frontend::runRefreshRateCommand(words.subspan(1));
    }
    Arguments arguments;
    frontend::Options& options = arguments.options;
    CLI::App app("Plays Half-Life in VR.", "lambdavr");
    declare(app, arguments);
    try {
        std::vector<std::string> others = takeCommands(words, options.commands);
        std::ranges::reverse(others);  // As CLI11 wants them.
        app.parse(others);
        if (arguments.invitation) options.join = network::parseInvitation(*arguments.invitation);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kDone : kBadArguments;
    } catch (const Error& error) {
        logError("--join: {}", error.what());
        return kBadArguments;
    }

    if (arguments.flat) options.display = frontend::DisplayChoice::Flat;
    if (arguments.headless) options.display = frontend::DisplayChoice::Headless;
    if (options.home.empty()) options.home = frontend::defaultHome();
    if (options.data.empty()) options.data = frontend::defaultData();
    if (app.got_subcommand("check")) return check(options);
    if (app.got_subcommand("add")) return add(arguments);
    if (app.got_subcommand("list")) {
        tools::list(options.data, options.home);
        return kDone;
    }
    if (app.got_subcommand("remove")) {
        tools::remove(options.home, arguments.name, arguments.consents);
        return kDone;
    }
    if (app.got_subcommand("inspect")) {
        logInfo("{}", tools::inspect(arguments.file));
        return kDone;
    }
    if (app.got_subcommand("report")) {
        logInfo("Send {}", tools::writeBugReport(options.home, FL_VERSION).string());
        return kDone;
    }

    startLog(options.home);
    options.diagnostics = frontend::readDiagnostics(options.home);
    try {
        for (const std::string& setting : arguments.diagnostics) options.diagnostics.set(setting);
    } catch (const Error& error) {
        logError("--diag {}", error.what());
        return kBadArguments;
    }
    if (app.got_subcommand("serve")) {
        if (!arguments.save.empty()) options.diagnostics.save = arguments.save;
        if (arguments.opensPort) options.commands.emplace_back("+open_port");
        frontend::serve(options);
        return kDone;
    }
    if (app.got_subcommand("bench")) {
        bench::run(options, arguments.bench);
        return kDone;
    }
    frontend::run(options);
    return kDone;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return start(std::span(argv, argc).subspan(1));
    } catch (const std::exception& error) {
        writeLog(LogLevel::Error, error.what());
        return kFailed;
    }
}

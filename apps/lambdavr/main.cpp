#include <algorithm>
#include <iostream>

#include <CLI/CLI.hpp>

#include "core/base/crash_report.h"
#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/log_history.h"
#include "lambdavr/frontend/display/refresh_rate.h"
#include "lambdavr/frontend/run.h"
#include "lambdavr/tools/add.h"
#include "lambdavr/tools/bench/bench.h"
#include "lambdavr/tools/bug_report.h"
#include "lambdavr/tools/check.h"
#include "lambdavr/tools/inspect.h"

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
    bool consents = false;
};

void declareBench(CLI::App& app, bench::Options& to) {
    CLI::App* command = app.add_subcommand("bench", "Play fixed routes off screen, and print what they cost");
    command->add_option("PARTS", to.parts, "Default: all")
        ->check(CLI::IsMember(std::vector<std::string>(bench::kParts.begin(), bench::kParts.end())));
    command->add_option("--frames", to.framesPerSpot, "For a turn at each spot. Default: 180")
        ->check(CLI::Range(1, 100'000));
    command->add_option("--level-changes", to.levelChanges, "Default: 100")->check(CLI::Range(1, 100'000));
    command->add_option("--pictures", to.pictures, "Write the view at each spot there")->type_name("DIR");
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
    app.add_option("--diag", to.diagnostics, "A setting of vr-diag.ini. May be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);

    app.fallthrough();
    app.add_subcommand("check", "Read the whole game, and name what is missing or damaged");
    CLI::App* add = app.add_subcommand("add", "Install an archive of game libraries, a mod or maps");
    add->add_option("FILE", to.file, "A ZIP, 7z, RAR or tar archive, or one map")->required();
    add->add_flag("--yes", to.consents, "Install native code without asking");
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

bool askForConsent(const std::vector<std::string>& code) {
    logInfo("This is native code. It will run confined, with no way to your files or the network:");
    for (const std::string& name : code) logInfo("    {}", name);
    logInfo("Type yes to install it.");
    std::string answer;
    std::getline(std::cin, answer);
    return equalsIgnoringCase(trim(answer), "yes") || equalsIgnoringCase(trim(answer), "y");
}

int add(const Arguments& arguments) {
    tools::Addition addition{.file = arguments.file, .home = arguments.options.home};
    if (!arguments.options.game.empty()) addition.game = arguments.options.game;
    addition.trusts = [&](const auto& code) { return arguments.consents || askForConsent(code); };
    tools::add(addition);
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
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kDone : kBadArguments;
    }

    if (arguments.flat) options.display = frontend::DisplayChoice::Flat;
    if (arguments.headless) options.display = frontend::DisplayChoice::Headless;
    if (options.home.empty()) options.home = frontend::defaultHome();
    if (options.data.empty()) options.data = frontend::defaultData();
    if (app.got_subcommand("check")) return check(options);
    if (app.got_subcommand("add")) return add(arguments);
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

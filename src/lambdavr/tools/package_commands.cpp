#include "lambdavr/tools/package_commands.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>

#include <unistd.h>

#include "core/base/log.h"
#include "lambdavr/frontend/packages/games.h"

namespace fl::tools {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

packages::Consent askUnless(bool consents) {
    return [consents](const std::string& stake) {
        if (consents) return true;
        logInfo("{}. Type yes to go on.", stake);
        std::string answer;
        std::getline(std::cin, answer);
        return equalsIgnoringCase(trim(answer), "yes") || equalsIgnoringCase(trim(answer), "y");
    };
}

// On a terminal each figure takes the place of the last. What is over at once shows none.
packages::Progress progressOnStandardOutput() {
    return [next = Clock::now() + 250ms, isTerminal = ::isatty(STDOUT_FILENO) != 0](float share) mutable {
        if (Clock::now() < next) return;
        next = Clock::now() + (isTerminal ? 100ms : 1s);
        std::cout << fl::format("Unpacking: {:.0f} %{}", share * 100, isTerminal ? '\r' : '\n') << std::flush;
    };
}

}  // namespace

void add(packages::Addition addition, bool consents) {
    addition.agrees = askUnless(consents);
    addition.progress = progressOnStandardOutput();
    for (const std::string& sentence : packages::add(addition)) logInfo("{}", sentence);
}

void remove(const Path& home, std::string_view name, bool consents) {
    for (const std::string& sentence : packages::remove(home, name, askUnless(consents)))
        logInfo("{}", sentence);
}

void list(const Path& data, const Path& home) {
    using packages::Package;
    const auto print = [](std::string_view name, std::string_view kind, std::string_view game,
                          std::string_view rest) {
        logInfo("{:<32} {:<9} {:<16} {}", name, kind, game, rest);
    };
    std::vector<Package> added = packages::installedPackages(home);
    std::ranges::sort(added, {}, [](const Package& one) { return std::tie(one.kind, one.name); });

    print("NAME", "KIND", "GAME", "TITLE");
    for (const Path& root : {data, home}) {
        std::vector<packages::FoundGame> games = packages::gamesIn(root);
        std::ranges::reverse(games);
        for (const auto& [info, folder] : games) {
            const auto isIt = [&](const Package& one) {
                return one.kind == Package::Kind::Game && one.game == info.folder;
            };
            if (root == data || std::ranges::none_of(added, isIt))
                print(info.folder, "game", info.folder, fl::format("{}, in {}", info.title, root.string()));
        }
    }
    for (const Package& package : added) {
        std::string maps;
        for (const std::string& map : package.maps) maps += (maps.empty() ? ": " : " ") + map;
        print(package.name, nameOf(package.kind), package.game,
              fl::format("{}, {}{}", package.title, packages::sizeInWords(package.bytes), maps));
    }
}

}  // namespace fl::tools

#include "core/console/console.h"

#include <cctype>
#include <utility>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::console {
namespace {

// Far above any real configuration. They end an alias or file that runs itself.
constexpr size_t kMaxCommandsAtOnce = 20'000;
constexpr size_t kMaxQueuedCommands = 20'000;
constexpr size_t kMaxFileBytes = 1 << 20;
constexpr size_t kMaxCommandBytes = 4096;
constexpr size_t kMaxWords = 128;

// Long text can hold few commands, so reading it counts towards the first limit too.
constexpr size_t kCommandsPerExec = 200;
constexpr size_t kAliasBytesPerCommand = 64;
constexpr size_t kCommandsPerRefusal = kMaxCommandsAtOnce / 2;

// Text that was read only to be refused.
class TooLong : public Error {
public:
    using Error::Error;
};

void checkLength(const Command& command) {
    constexpr size_t kShownBytes = 32;
    if (command.size() <= kMaxWords && command[0].size() + command.argumentText.size() <= kMaxCommandBytes)
        return;
    throw TooLong(fl::format("the command \"{}\" is over the limit of {} bytes or {} words",
                             command[0].substr(0, kShownBytes), kMaxCommandBytes, kMaxWords));
}

// "+5" is a number.
bool startsCommand(std::string_view argument) {
    return argument.size() > 1 && argument[0] == '+' && argument[1] != '.' &&
           !std::isdigit(static_cast<unsigned char>(argument[1]));
}

}  // namespace

Console::Console(FileReader readFile) : readFile_(std::move(readFile)) {
    addBuiltInCommands();
}

void Console::addBuiltInCommands() {
    addCommand("alias", [this](const Command& command) {
        if (command.size() < 2) {
            for (const auto& [name, script] : aliases_) logInfo("{}: {}", name, script.text);
            return;
        }
        aliases_[toLower(command[1])] = {
            commandOf({command.words.begin() + 1, command.words.end()}).argumentText, command.fromPlayer};
    });
    addCommand("cmdlist", [this](const Command&) {
        for (const auto& [name, handler] : commands_) logInfo("{}", name);
    });
    addCommand("cvarlist", [this](const Command&) {
        for (const Cvar* variable : cvars_.all()) logInfo("{} \"{}\"", variable->name, variable->text);
    });
    addCommand("echo", [](const Command& command) { logInfo("{}", commandOf(command.words).argumentText); });
    addCommand("exec", [this](const Command& command) {
        if (command.size() != 2) fail("usage: exec FILE");
        const std::optional<std::string> text = readFile_(command[1]);
        if (!text) return logInfo("exec: there is no {}", command[1]);
        if (text->size() > kMaxFileBytes)
            throw TooLong(fl::format("{} is over the limit of {} bytes", command[1], kMaxFileBytes));
        requireText(*text, command[1]);
        insert(*running_, {*text});
    });
    addCommand("set", [this](const Command& command) {
        if (command.size() != 3) fail("usage: set NAME VALUE");
        cvars_.define(command[1], "");
        cvars_.set(command[1], command[2]);
    });
    addCommand("wait", [this](const Command&) { wait(); });
}

bool Console::addCommand(std::string_view name, Handler handler) {
    return commands_.insert({toLower(name), std::move(handler)}).second;
}

bool Console::addCommand(std::string_view usage, size_t arguments, Handler handler) {
    return addCommand(
        usage.substr(0, usage.find(' ')),
        [usage = std::string(usage), arguments, handler = std::move(handler)](const Command& command) {
            if (command.size() <= arguments) fail("usage: {}", usage);
            handler(command);
        });
}

void Console::removeCommand(std::string_view name) {
    commands_.erase(toLower(name));
}

Console::Handler Console::takeCommand(std::string_view name) {
    const auto taken = commands_.extract(toLower(name));
    return taken ? taken.mapped() : nullptr;
}

void Console::queue(std::string_view text) {
    for (Command& command : parseCommands(text)) queue(std::move(command));
}

void Console::queue(Command command) {
    queue_.push_back(std::move(command));
}

void Console::queueFromPlayer(std::string_view text) {
    for (Command& command : parseCommands(text)) queueFromPlayer(std::move(command));
}

void Console::queueFromPlayer(Command command) {
    command.fromPlayer = true;
    playersQueue_.push_back(std::move(command));
}

void Console::queueProgramArguments(std::span<const std::string> arguments) {
    for (size_t i = 0; i < arguments.size();) {
        if (!startsCommand(arguments[i]))
            fail("unexpected argument \"{}\": a console command starts with +", arguments[i]);
        std::vector<std::string> words{arguments[i].substr(1)};
        for (++i; i < arguments.size() && !startsCommand(arguments[i]); ++i) words.push_back(arguments[i]);
        if (words.size() == 1) {
            queueFromPlayer(words[0]);  // It may be a whole line in quotes: "+give item_suit".
        } else {
            queueFromPlayer(commandOf(std::move(words)));
        }
    }
}

void Console::runQueued() {
    runUntilItHolds(playersQueue_, 0);
    runUntilItHolds(queue_, 0);
}

void Console::run(Command command) {
    queue_.push_front(std::move(command));
    runUntilItHolds(queue_, queue_.size() - 1);
}

void Console::runNow(const Script& script) {
    const size_t queuedBefore = queue_.size();
    try {
        insert(queue_, script);
    } catch (const TooLong& error) {
        logWarning("{}", error.what());
    }
    runUntilItHolds(queue_, queuedBefore);
}

void Console::insert(Queue& queue, const Script& script) {
    std::vector<Command> commands = parseCommands(script.text);
    for (Command& command : commands) {
        checkLength(command);
        command.fromPlayer = script.fromPlayer;
    }
    queue.insert(queue.begin(), std::move_iterator(commands.begin()), std::move_iterator(commands.end()));
}

void Console::runUntilItHolds(Queue& queue, size_t count) {
    for (size_t done = 0; queue.size() > count && !std::exchange(waiting_, false); ++done) {
        if (done >= kMaxCommandsAtOnce || queue.size() > kMaxQueuedCommands) {
            logWarning("console: over {} commands at once, near \"{}\": does an alias or file run itself?",
                       kMaxCommandsAtOnce, queue.front()[0]);
            queue.erase(queue.begin(), queue.end() - static_cast<ptrdiff_t>(count));
            return;
        }
        const Command command = std::move(queue.front());
        queue.pop_front();
        const std::string name = toLower(command[0]);
        if (name == "exec") done += kCommandsPerExec;
        if (const auto alias = aliases_.find(name); alias != aliases_.end())
            done += alias->second.text.size() / kAliasBytesPerCommand;
        try {
            running_ = &queue;  // Each time, as a command may run others.
            execute(command);
        } catch (const TooLong& error) {
            logWarning("{}", error.what());
            done += kCommandsPerRefusal;
        } catch (const Error& error) {
            logWarning("{}", error.what());
            if (command.onFailure) command.onFailure(error.what());
        }
    }
    waiting_ = false;
}

void Console::execute(const Command& command) {
    const std::string name = toLower(command[0]);
    if (const auto found = commands_.find(name); found != commands_.end()) {
        const Handler handler = found->second;  // A copy, as it may remove itself.
        handler(command);
    } else if (const auto alias = aliases_.find(name); alias != aliases_.end()) {
        insert(*running_, {alias->second.text, alias->second.fromPlayer && command.fromPlayer});
    } else if (const Cvar* variable = cvars_.find(name)) {
        if (command.size() == 1) return logInfo("{} is \"{}\"", variable->name, variable->text);
        if (!cvars_.set(name, command[1])) fail("{} is a setting, which only the player can change", name);
    } else if (fallback_) {
        fallback_(command);
    } else {
        logWarning("unknown command \"{}\"", command[0]);
    }
}

}  // namespace fl::console

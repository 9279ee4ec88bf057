// Commands, aliases and the queue of commands waiting to run. Names ignore case. For one thread.
//
// Built in: alias, cmdlist, cvarlist, echo, exec, set and wait. A variable's name shows or sets it.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "core/console/cvars.h"
#include "core/console/syntax.h"

namespace fl::console {

class Console {
public:
    // An Error thrown by a handler is logged, and the next command runs.
    using Handler = std::function<void(const Command&)>;

    // Gives `exec` the text of a file, or nothing if there is none. It decides which files may be read.
    using FileReader = std::function<std::optional<std::string>(std::string_view name)>;

    explicit Console(FileReader readFile);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    Cvars& cvars() { return cvars_; }
    const Cvars& cvars() const { return cvars_; }

    // False if the name is taken. Remove a command before what its handler refers to goes.
    bool addCommand(std::string_view name, Handler handler);

    // The same for one that needs so many arguments. `usage` begins with its name: "map NAME".
    bool addCommand(std::string_view usage, size_t arguments, Handler handler);
    void removeCommand(std::string_view name);

    // Receives what is no command, alias or variable: the game may know it. Empty to log it as unknown.
    void setFallback(Handler handler) { fallback_ = std::move(handler); }

    void queue(std::string_view text);
    void queue(Command command);

    // The same two for what the player gives. It has a queue of its own, so that a config which loops for
    // ever cannot hold it up.
    void queueFromPlayer(std::string_view text);
    void queueFromPlayer(Command command);

    // Queues a program's arguments, such as {"+map", "c0a2", "+skill", "3"}. Each stays one word.
    void queueProgramArguments(std::span<const std::string> arguments);

    // Once a frame: runs each queue up to a `wait`.
    void runQueued();

    // Runs text now, ahead of the queue. What follows a `wait` in it is left at the queue's front.
    void run(std::string_view text) { runNow({std::string(text), false}); }
    void runFromPlayer(std::string_view text) { runNow({std::string(text), true}); }
    void run(Command command);

    // For a handler: what follows its command runs in the next frame, as after `wait`.
    void wait() { waiting_ = true; }

    // Null if there is no such command. For a handler that takes its place and adds to it.
    Handler takeCommand(std::string_view name);

    bool idle() const { return playersQueue_.empty() && queue_.empty(); }

private:
    using Queue = std::deque<Command>;

    struct Script {
        std::string text;
        bool fromPlayer = false;
    };

    void addBuiltInCommands();
    void runNow(const Script& script);
    static void insert(Queue& queue, const Script& script);
    void runUntilItHolds(Queue& queue, size_t count);
    void execute(const Command& command);

    FileReader readFile_;
    Cvars cvars_;
    std::map<std::string, Handler> commands_;
    std::map<std::string, Script> aliases_;
    Handler fallback_;
    Queue playersQueue_;
    Queue queue_;
    Queue* running_ = &queue_;  // Where an alias or a file unfolds.
    bool waiting_ = false;
};

}  // namespace fl::console

// Commands, aliases and the queue of commands waiting to run. Names ignore case. For one thread.
//
// Built in: alias, cmdlist, cvarlist, echo, exec, set and wait. A variable's name shows or sets it.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "console/cvars.h"
#include "console/syntax.h"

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
    void removeCommand(std::string_view name);

    // Receives what is no command, alias or variable: the game may know it. Empty to log it as unknown.
    void setFallback(Handler handler) { fallback_ = std::move(handler); }

    void queue(std::string_view text);
    void queue(Command command);

    // The same two for what the player gives, which is marked as theirs.
    void queueFromPlayer(std::string_view text);
    void queueFromPlayer(Command command);

    // Queues a program's arguments, such as {"+map", "c0a2", "+skill", "3"}. Each stays one word.
    void queueProgramArguments(std::span<const std::string> arguments);

    // Once a frame: runs what is queued, up to a `wait`.
    void runQueued();

    // Runs text now, ahead of the queue. What follows a `wait` in it is left at the queue's front.
    void run(std::string_view text);

    bool idle() const { return queue_.empty(); }

private:
    void addBuiltInCommands();
    void insert(std::string_view text);
    void runUntilQueueHolds(size_t count);
    void execute(const Command& command);

    FileReader readFile_;
    Cvars cvars_;
    std::map<std::string, Handler> commands_;
    std::map<std::string, std::string> aliases_;
    Handler fallback_;
    std::deque<Command> queue_;
    bool waiting_ = false;
};

}  // namespace fl::console

// Runs programs as their users do.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"

namespace fl::test {

// Time-outs only end a test that has hung. They are far above what a loaded machine needs.
constexpr std::chrono::seconds kPatience{120};

// Polls until `done` holds. False if it never did.
bool eventually(const std::function<bool()>& done, std::chrono::milliseconds patience = kPatience);

struct Outcome {
    int exitCode = 0;    // 128 + n if signal n ended it.
    std::string output;  // stdout and stderr together.

    bool says(std::string_view text) const { return output.find(text) != std::string::npos; }
};

// A child process. It is killed when this object or the test process goes.
class Process {
public:
    // `environment` holds "NAME=value" to set and "NAME" to remove, on top of our own.
    explicit Process(const std::vector<std::string>& arguments,
                     const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int id() const { return id_; }
    bool running();
    void signal(int number) const;

    // All that it has printed so far.
    std::string output() const;

    // False if it ended, or patience ran out, without printing `text`.
    bool waitForOutput(std::string_view text);

    // Kills it if patience runs out.
    Outcome wait(std::chrono::milliseconds patience = kPatience);

private:
    Descriptor output_;
    int id_ = 0;
    std::optional<int> exitCode_;
};

Outcome run(const std::vector<std::string>& arguments, const std::vector<std::string>& environment = {});

}  // namespace fl::test

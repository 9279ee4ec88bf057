// Console commands from standard input.
#pragma once

#include <string>

namespace fl::frontend {

class ConsoleInput {
public:
    // The whole lines that have come. It never waits.
    std::string takeLines();

private:
    std::string unfinished_;
    bool ended_ = false;
};

}  // namespace fl::frontend

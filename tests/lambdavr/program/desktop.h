// An X server of the test's own.
#pragma once

#include "core/base/image.h"
#include "support/private_network.h"
#include "support/process.h"

namespace fl::test {

// Needs the private network.
class Desktop {
public:
    Desktop(int width, int height, int number = 77);

    // "DISPLAY=:n", for a program's environment.
    const std::string& variable() const { return variable_; }

    Image capture() const;

    // Keys, mouse and windows, in xdotool's words.
    void act(std::vector<std::string> words) const;

    void signal(int number) { server_.signal(number); }

private:
    std::string name_;
    Process server_;
    std::string variable_;
};

}  // namespace fl::test

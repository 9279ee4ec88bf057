// An X server of the test's own.
#pragma once

#include "core/base/image.h"
#include "support/process.h"

namespace fl::test {

// Moves this process, and so all that it starts, into a network with nothing but loopback. X servers and
// Monado listen on fixed names and ports, and Monado on every interface. False if the system forbids it.
bool enterPrivateNetwork();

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

#define FL_SKIP_WITHOUT_PRIVATE_NETWORK()   \
    if (!::fl::test::enterPrivateNetwork()) \
    GTEST_SKIP() << "needs root or user namespaces, for a network of its own"

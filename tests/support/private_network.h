// A network that only the test and its children are on. X servers, Monado and lambdavr listen on fixed names
// and ports, and the last two on every interface.
#pragma once

#include <cstdint>

namespace fl::test {

// 192.168.77.1. All of its /24 is this machine too, and broadcasts reach it.
constexpr uint32_t kOwnIp = 0xc0a84d01;

// Moves this thread, and the threads and programs that it starts from now on. An ordinary user can do so only
// while there is no other thread, which rules out qemu.
bool enterPrivateNetwork();

}  // namespace fl::test

#define FL_SKIP_WITHOUT_PRIVATE_NETWORK()   \
    if (!::fl::test::enterPrivateNetwork()) \
    GTEST_SKIP() << "needs a network namespace: root, or user namespaces and no emulator"

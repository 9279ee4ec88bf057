// A home's router, as UPnP shows it. It keeps a list of mappings, and forwards nothing.
#pragma once

#include <map>
#include <mutex>

#include "lambdavr/frontend/network/socket.h"

namespace fl::test {

// Enter a private network first.
class MockRouter {
public:
    struct Mapping {
        std::string client;
        int port = 0;
        std::string protocol;
        int leaseSeconds = 0;
        int requests = 0;
    };

    // Another machine has the mapping of `takenPort`.
    explicit MockRouter(std::string outsideIp = "203.0.113.7", int takenPort = 0);

    // By their outside ports.
    std::map<int, Mapping> mappings() const;

    int searches() const { return searches_; }

private:
    void answerSearches();
    void answerRequest();
    std::string replyTo(std::string_view request);

    std::string outsideIp_;
    int takenPort_;
    network::Socket searched_;
    Descriptor listener_;
    std::atomic<int> searches_ = 0;
    mutable std::mutex mutex_;
    std::map<int, Mapping> mappings_;
    std::jthread thread_;
};

}  // namespace fl::test

// IPv4 addresses, and this machine's own.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fl::network {

constexpr uint16_t kDefaultPort = 27415;
constexpr uint16_t kDiscoveryPort = 27416;
constexpr uint32_t kLoopback = 0x7f000001;

struct Address {
    uint32_t ip = 0;  // The first number is in the top byte.
    uint16_t port = 0;

    std::string text() const;

    auto operator<=>(const Address&) const = default;
};

void fields(auto& archive, Address& address) {
    archive(address.ip, address.port);
}

struct Interface {
    uint32_t ip = 0;
    uint32_t mask = 0;
};

// Those that are up.
std::vector<Interface> interfaces();

bool isLoopback(uint32_t ip);

// In one of the ranges that the internet does not route.
bool isPrivate(uint32_t ip);

// Private, and reached without a router.
bool isLocal(uint32_t ip);

}  // namespace fl::network

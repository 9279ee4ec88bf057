#include "lambdavr/frontend/network/address.h"

#include <algorithm>

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include "core/base/text.h"

namespace fl::network {
namespace {

uint32_t ipOf(const sockaddr* address) {
    return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

}  // namespace

std::string Address::text() const {
    return fl::format("{}.{}.{}.{}:{}", ip >> 24, ip >> 16 & 255, ip >> 8 & 255, ip & 255, port);
}

std::vector<Interface> interfaces() {
    std::vector<Interface> found;
    ifaddrs* list = nullptr;
    if (::getifaddrs(&list) != 0) return found;
    for (const ifaddrs* one = list; one != nullptr; one = one->ifa_next) {
        const bool isUp = (one->ifa_flags & IFF_RUNNING) != 0;
        if (isUp && one->ifa_addr != nullptr && one->ifa_addr->sa_family == AF_INET)
            found.push_back({ipOf(one->ifa_addr), ipOf(one->ifa_netmask)});
    }
    ::freeifaddrs(list);
    return found;
}

bool isLoopback(uint32_t ip) {
    return ip >> 24 == 127;
}

bool isPrivate(uint32_t ip) {
    const auto isIn = [ip](uint32_t first, uint32_t second, int bits) {
        return (ip ^ (first << 24 | second << 16)) >> (32 - bits) == 0;
    };
    return isLoopback(ip) || isIn(10, 0, 8) || isIn(100, 64, 10) || isIn(169, 254, 16) || isIn(172, 16, 12) ||
           isIn(192, 168, 16);
}

bool isLocal(uint32_t ip) {
    const auto reaches = [ip](const Interface& own) { return ((own.ip ^ ip) & own.mask) == 0; };
    return isLoopback(ip) || (isPrivate(ip) && std::ranges::any_of(interfaces(), reaches));
}

}  // namespace fl::network

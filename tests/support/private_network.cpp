#include "support/private_network.h"

#include <bit>
#include <cstring>

#include <fcntl.h>
#include <net/if.h>
#include <net/route.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace fl::test {
namespace {

bool writeSetting(const char* path, const std::string& text) {
    const Descriptor file(::open(path, O_WRONLY | O_CLOEXEC));
    return file && ::write(file.get(), text.data(), text.size()) > 0;
}

// Where an ordinary user may make networks.
bool enterUserNamespace() {
    const std::string user = fl::format("{0} {0} 1", ::getuid());
    const std::string group = fl::format("{0} {0} 1", ::getgid());
    return ::unshare(CLONE_NEWUSER) == 0 && writeSetting("/proc/self/setgroups", "deny") &&
           writeSetting("/proc/self/uid_map", user) && writeSetting("/proc/self/gid_map", group);
}

sockaddr addressOf(uint32_t ip) {
    return std::bit_cast<sockaddr>(sockaddr_in{AF_INET, 0, {htonl(ip)}, {}});
}

}  // namespace

bool enterPrivateNetwork() {
    const bool entered =
        ::unshare(CLONE_NEWNET) == 0 || (enterUserNamespace() && ::unshare(CLONE_NEWNET) == 0);
    if (!entered) return false;
    const Descriptor control(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));

    char name[] = "lo";
    ifreq loopback{};
    std::strcpy(loopback.ifr_name, name);
    loopback.ifr_flags = IFF_UP;

    ifreq second{};
    std::strcpy(second.ifr_name, "lo:1");
    second.ifr_addr = addressOf(kOwnIp);

    // UPnP looks for routers by multicast.
    rtentry multicast{};
    multicast.rt_dst = addressOf(0xe0000000);
    multicast.rt_genmask = addressOf(0xf0000000);
    multicast.rt_flags = RTF_UP;
    multicast.rt_dev = name;

    return ::ioctl(control.get(), SIOCSIFFLAGS, &loopback) == 0 &&
           ::ioctl(control.get(), SIOCSIFADDR, &second) == 0 &&
           ::ioctl(control.get(), SIOCADDRT, &multicast) == 0;
}

}  // namespace fl::test

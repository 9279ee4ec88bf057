#include "lambdavr/frontend/network/router.h"

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <arpa/inet.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include "core/base/error.h"

namespace fl::network {
namespace {

using Stage = RouterStatus::Stage;

constexpr const char* kGatewayType = "urn:schemas-upnp-org:device:InternetGatewayDevice:1";
constexpr int kSearchMilliseconds = 1500;
constexpr int kPortIsTaken = 718;
constexpr int kPortsToTry = 8;

std::optional<uint32_t> parseIp(const std::string& text) {
    in_addr ip{};
    if (::inet_pton(AF_INET, text.c_str(), &ip) != 1) return std::nullopt;
    return ntohl(ip.s_addr);
}

// Any device can answer the search, and must not send us elsewhere.
bool isLocalUrl(const char* url) {
    constexpr std::string_view kScheme = "http://";
    std::string_view rest = url != nullptr ? url : "";
    if (!rest.starts_with(kScheme)) return false;
    rest.remove_prefix(kScheme.size());
    const std::optional<uint32_t> ip = parseIp(std::string(rest.substr(0, rest.find_first_of(":/"))));
    return ip && isLocal(*ip);
}

// Each call waits for the router, and throws the cause of a failure. It closes the port that it has opened.
class Gateway {
public:
    Gateway() = default;
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;

    ~Gateway() {
        if (outsidePort_ != 0)
            UPNP_DeletePortMapping(urls_.controlURL, service(), std::to_string(outsidePort_).c_str(), "UDP",
                                   nullptr);
        FreeUPNPUrls(&urls_);
    }

    void find() {
        const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
            upnpDiscoverDevice(kGatewayType, kSearchMilliseconds, nullptr, "", UPNP_LOCAL_PORT_ANY, 0, 2,
                               nullptr),
            freeUPNPDevlist);
        for (const UPNPDev* device = devices.get(); device != nullptr; device = device->pNext) {
            if (isLocalUrl(device->descURL) &&
                UPNP_GetIGDFromUrl(device->descURL, &urls_, &data_, ownIp_, sizeof ownIp_) == 1 &&
                *service() != 0 && isLocalUrl(urls_.controlURL))
                return;
            FreeUPNPUrls(&urls_);
        }
        fail("no router answers to UPnP");
    }

    uint32_t outsideIp() const {
        char text[64] = "";
        UPNP_GetExternalIPAddress(urls_.controlURL, service(), text);
        const uint32_t ip = parseIp(text).value_or(0);
        if (ip == 0) fail("the router is not on the internet");
        if (isPrivate(ip)) fail("the router is behind another, perhaps your provider's");
        return ip;
    }

    // Or renews it. Returns the outside port, which is another if that one is taken.
    uint16_t open(uint16_t port, int leaseSeconds) {
        int result = kPortIsTaken;
        for (int attempt = 0; attempt < kPortsToTry && result == kPortIsTaken; ++attempt) {
            const auto wanted = static_cast<uint16_t>((outsidePort_ != 0 ? outsidePort_ : port) + attempt);
            if (wanted == 0) break;  // That would mean every port.
            result = UPNP_AddPortMapping(urls_.controlURL, service(), std::to_string(wanted).c_str(),
                                         std::to_string(port).c_str(), ownIp_, "lambdavr", "UDP", nullptr,
                                         std::to_string(leaseSeconds).c_str());
            if (result == UPNPCOMMAND_SUCCESS) outsidePort_ = wanted;
        }
        if (result != UPNPCOMMAND_SUCCESS) fail("the router refuses to open a port (UPnP error {})", result);
        return outsidePort_;
    }

private:
    const char* service() const { return data_.first.servicetype; }

    UPNPUrls urls_{};
    IGDdatas data_{};
    char ownIp_[64] = "";
    uint16_t outsidePort_ = 0;
};

// The threads that are still closing ports. The next mapping waits for them, and so does the program's end.
std::vector<std::jthread> closing;
std::mutex closingMutex;

}  // namespace

struct PortMapping::Shared {
    std::mutex mutex;
    RouterStatus status{.stage = Stage::Asking};
    std::jthread thread;

    void report(RouterStatus news) {
        const std::scoped_lock lock(mutex);
        status = std::move(news);
    }

    void holdOpen(uint16_t port, int leaseSeconds, const std::stop_token& stop) try {
        Gateway gateway;
        gateway.find();
        while (!stop.stop_requested()) {
            report({Stage::Open, {gateway.outsideIp(), gateway.open(port, leaseSeconds)}, {}});
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(leaseSeconds * 500),
                                                   [] { return false; });
        }
    } catch (const Error& error) {
        report({Stage::Failed,
                {},
                fl::format("{}: forward UDP port {} by hand, or let a friend host", error.what(), port)});
    }
};

PortMapping::PortMapping(uint16_t port, int leaseSeconds) : shared_(std::make_shared<Shared>()) {
    const std::scoped_lock lock(closingMutex);
    shared_->thread =
        std::jthread([shared = shared_, port, leaseSeconds,
                      earlier = std::exchange(closing, {})](const std::stop_token& stop) mutable {
            earlier.clear();
            // miniupnpc writes to the router with no guard against a closed connection.
            sigset_t signals;
            sigemptyset(&signals);
            sigaddset(&signals, SIGPIPE);
            ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
            shared->holdOpen(port, leaseSeconds, stop);
        });
}

PortMapping::~PortMapping() {
    shared_->thread.request_stop();
    const std::scoped_lock lock(closingMutex);
    closing.push_back(std::move(shared_->thread));
}

RouterStatus PortMapping::status() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->status;
}

}  // namespace fl::network

#include "support/network/mock_router.h"

#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

#include "core/base/error.h"
#include "support/private_network.h"

namespace fl::test {
namespace {

constexpr uint16_t kSearchPort = 1900;
constexpr uint32_t kSearchGroup = 0xeffffffa;
constexpr uint16_t kWebPort = 5000;

constexpr std::string_view kFound =
    "HTTP/1.1 200 OK\r\nST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\nUSN: uuid:mock\r\n"
    "LOCATION: http://192.168.77.1:5000/root.xml\r\n\r\n";
constexpr std::string_view kDescription =
    "<root><device><serviceList><service><serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</"
    "serviceType>"
    "<controlURL>/control</controlURL></service></serviceList></device></root>";

std::string valueOf(std::string_view xml, std::string_view name) {
    xml.remove_prefix(xml.find(fl::format("<{}>", name)) + name.size() + 2);
    return std::string(xml.substr(0, xml.find('<')));
}

}  // namespace

MockRouter::MockRouter(std::string outsideIp, int takenPort)
    : outsideIp_(std::move(outsideIp)),
      takenPort_(takenPort),
      searched_({0, kSearchPort}),
      listener_(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    const ip_mreq group{{htonl(kSearchGroup)}, {htonl(kOwnIp)}};
    const sockaddr_in web{AF_INET, htons(kWebPort), {htonl(kOwnIp)}, {}};
    if (::setsockopt(searched_.descriptor(), IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group) != 0 ||
        ::bind(listener_.get(), reinterpret_cast<const sockaddr*>(&web), sizeof web) != 0 ||
        ::listen(listener_.get(), 4) != 0)
        fail("the mock router cannot listen: {}", systemErrorText());
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            pollfd watched[] = {{searched_.descriptor(), POLLIN, 0}, {listener_.get(), POLLIN, 0}};
            ::poll(watched, std::size(watched), 20);
            answerSearches();
            answerRequest();
        }
    });
}

std::map<int, MockRouter::Mapping> MockRouter::mappings() const {
    const std::scoped_lock lock(mutex_);
    return mappings_;
}

void MockRouter::answerSearches() {
    while (const auto search = searched_.receive()) {
        ++searches_;
        searched_.send(search->from, asBytes(kFound));
    }
}

void MockRouter::answerRequest() {
    const Descriptor client(::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!client) return;
    std::string request;
    while (request.find(request.starts_with("GET") ? "\r\n\r\n" : "</s:Envelope>") == std::string::npos) {
        char buffer[2048];
        const ssize_t count = ::read(client.get(), buffer, sizeof buffer);
        if (count <= 0) return;
        request.append(buffer, count);
    }
    const std::string body = replyTo(request);
    writeAll(client,
             asBytes(fl::format("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}", body.size(), body)));
}

std::string MockRouter::replyTo(std::string_view request) {
    const auto asks = [&](std::string_view action) { return request.find(action) != std::string_view::npos; };
    if (request.starts_with("GET")) return std::string(kDescription);
    if (asks("#GetExternalIPAddress"))
        return fl::format("<NewExternalIPAddress>{}</NewExternalIPAddress>", outsideIp_);
    const std::scoped_lock lock(mutex_);
    const int port = std::stoi(valueOf(request, "NewExternalPort"));
    if (port == takenPort_) return "<errorCode>718</errorCode>";
    if (asks("#DeletePortMapping")) {
        mappings_.erase(port);
    } else {
        Mapping& mapping = mappings_[port];
        mapping = {valueOf(request, "NewInternalClient"), std::stoi(valueOf(request, "NewInternalPort")),
                   valueOf(request, "NewProtocol"), std::stoi(valueOf(request, "NewLeaseDuration")),
                   mapping.requests + 1};
    }
    return "<done></done>";
}

}  // namespace fl::test

#include "monado.h"

#include <cstdlib>

#include <netinet/in.h>
#include <sys/socket.h>

#include "core/base/error.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr uint16_t kRemotePort = 4242;

// Not under the build folder: a socket's path has 107 bytes at most.
Path makeRuntimeFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "framelight-monado-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) fail("cannot create {}: {}", pattern, systemErrorText());
    return pattern;
}

}  // namespace

Path monadoFolder() {
    return sourceFolder() / "build/rigs/monado";
}

Monado::Monado(int scalePercent) : desktop_(960, 540), runtimeFolder_(makeRuntimeFolder()) {
    writeFile(runtimeFolder_ / "monado/config_v0.json",
              asBytes(fl::format(R"({{"active":"remote","remote":{{"version":0,"port":{},"view_count":2}}}})",
                                 kRemotePort)));
    service_.emplace(
        std::vector<std::string>{monadoFolder() / "bin/monado-service"},
        std::vector<std::string>{desktop_.variable(), "XDG_RUNTIME_DIR=" + runtimeFolder_.string(),
                                 "XDG_CONFIG_HOME=" + runtimeFolder_.string(), "XRT_NO_STDIN=1",
                                 "XRT_COMPOSITOR_FORCE_XCB=1", "XRT_COMPOSITOR_COMPUTE=0",
                                 fl::format("XRT_COMPOSITOR_SCALE_PERCENTAGE={}", scalePercent)});
    const auto listening = [&] { return std::filesystem::exists(runtimeFolder_ / "monado_comp_ipc"); };
    eventually([&] { return listening() || !service_->running(); });
    if (!listening()) fail("Monado did not start: {}", service_->output());
    connect();
    send({});
}

Monado::~Monado() {
    service_.reset();
    std::error_code ignored;
    std::filesystem::remove_all(runtimeFolder_, ignored);
}

void Monado::connect() {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(kRemotePort), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const bool connected = eventually([&] {
        remote_ = Descriptor(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        return ::connect(remote_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
    });
    std::array<RemoteState, 2> greeting;
    if (!connected || ::recv(remote_.get(), &greeting, sizeof(greeting), MSG_WAITALL) != sizeof(greeting)) {
        fail("Monado's remote driver does not answer: {}", service_->output());
    }
}

std::vector<std::string> Monado::environment() const {
    return {"XDG_RUNTIME_DIR=" + runtimeFolder_.string(),
            "XR_RUNTIME_JSON=" + (monadoFolder() / "share/openxr/1/openxr_monado.json").string(),
            "XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation",
            "XR_CORE_VALIDATION_EXPORT_TYPE=text",
            "LD_PRELOAD=" + (buildFolder() / "tests/lib/libxr_spy.so").string(),
            "ASAN_OPTIONS=verify_asan_link_order=0",
            "XR_SPY_ORDER=" + (outputFolder() / "order").string()};
}

void Monado::send(const RemoteState& state) const {
    if (::send(remote_.get(), &state, sizeof(state), MSG_NOSIGNAL) != sizeof(state)) {
        fail("cannot reach Monado: {}", systemErrorText());
    }
}

}  // namespace fl::test

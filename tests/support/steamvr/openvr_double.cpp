// Stands in for SteamVR's libopenvr_api.so. It shares no declaration with glassd, so that each checks the
// other, and it notes as an offence whatever Valve's header forbids or a compositor would show as a glitch.
#include <cstdlib>

#include "openvr_client.h"

namespace fl::test::openvr {
namespace {

Table tableNamed(std::string_view name, int systemVersion) {
    for (const Table& table : {systemTable(name, systemVersion), overlayTable(name),
                               resourceTable(name, systemVersion), viewTable(name, systemVersion)})
        if (!table.empty()) return table;
    return {};
}

}  // namespace

Client client;

// The library's exports, under Valve's names.
uint32_t connect(int* error, int application, const char*) asm("VR_InitInternal2");
void disconnect() asm("VR_ShutdownInternal");
void* fetchInterface(const char* name, int* error) asm("VR_GetGenericInterface");
const char* describeError(int error) asm("VR_GetVRInitErrorAsEnglishDescription");

uint32_t connect(int* error, int application, const char*) {
    client.folder = std::getenv("VR_OVERRIDE");
    client.world = mapWorld(client.folder);
    const LockedWorld world(*client.world);
    require(*world, world->running || application == 3, "SteamVR must not be started");
    *error = world->running ? world->connectError : 121;
    world->connected = *error == 0;

    // What a killed client left behind has gone with it.
    world->importsHeld = world->viewsHeld = 0;
    for (FakeOverlay& overlay : world->overlays) {
        if (!overlay.steams) overlay = {};
    }
    return 1;
}

void disconnect() {
    const Call call;
    call.require(client.imports.empty() && client.recent.empty(),
                 "overlays and textures go before the connection");
    call.require(client.views.empty(), "an acquired view must be released");
    client.views.clear();
    client.commands.reset();
    call->connected = false;
}

void* fetchInterface(const char* name, int* error) {
    static std::map<std::string, Table> tables;
    const Call call;
    call.require(std::string_view(name).starts_with("FnTable:"), "only function tables are served");
    const std::string_view version = name + std::strlen("FnTable:");
    const bool withheld = !call->withheld.view().empty() && version.starts_with(call->withheld.view());
    Table& table = tables[name] = tableNamed(withheld ? "" : version, call->systemVersion);
    *error = table.empty() ? 105 : 0;
    return table.empty() ? nullptr : static_cast<void*>(table.data());
}

const char* describeError(int error) {
    return error == 121 ? "Not starting vrserver for background app (121)" : "Unknown error";
}

}  // namespace fl::test::openvr

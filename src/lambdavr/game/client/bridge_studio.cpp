// What the library's studio renderer calls. Light and drawing stay the engine's, so most of it only records.
#include <cstring>

#include "lambdavr/game/client/bridge.h"
#include "lambdavr/game/libraries/common_functions.h"

namespace fl::client::inline FL_WIDTH::bridge {
namespace {

using StudioTable = abi::StudioFunctions;

LibraryPoser& poser() {
    return session().library.studio;
}

// These count from 0.
abi::ClientEntity& playerAt(int index) {
    return index >= 0 && world().isPlayer(index + 1) ? *world().entity(index + 1) : world().self();
}

// A model's file of further sequences. The model has read it too, and gone on without one that is damaged.
void cacheFile(const char* name, StudioTable::CachedFile* cache) {
    libraries::SharedPtr<uint8_t>& file =
        session().library.sequenceFiles[goldsrc::canonicalName(textOf(name))];
    if (!file) file.reset(libraries::loadFile(session().files, name, nullptr));
    *cache = file.get();
}

void selectBodyPart(int index, abi::Pointer<const void>* partRecord,
                    abi::Pointer<const void>* variantRecord) {
    constexpr size_t kPartListInHeader = 204;
    constexpr size_t kVariantBytes = 112;
    struct List {
        int32_t count;
        int32_t offset;
    };
    struct Part {
        char name[64];
        int32_t variantCount;
        int32_t base;
        int32_t variantOffset;
    };

    const void* file = poser().model != nullptr ? poser().model->file : nullptr;
    if (file == nullptr || poser().entity == nullptr) return;
    const auto* bytes = static_cast<const char*>(file);
    List list{};
    std::memcpy(&list, bytes + kPartListInHeader, sizeof list);
    if (index < 0 || index >= list.count) return;
    const char* record = bytes + list.offset + index * sizeof(Part);
    Part part{};
    std::memcpy(&part, record, sizeof part);
    const int variant =
        std::max(poser().entity->current.body, 0) / std::max(part.base, 1) % std::max(part.variantCount, 1);
    *partRecord = record;
    *variantRecord = bytes + part.variantOffset + variant * kVariantBytes;
}

void fillWorkspace(StudioTable& table) {
    table.allocate = [](int count, unsigned size) {
        return libraries::allocateShared(size_t{size} * std::max(count, 1));
    };
    table.cachedFile = [](const StudioTable::CachedFile* cache) -> const void* { return *cache; };
    table.cacheFile = cacheFile;
    table.boneMatrices = []() -> void* { return &poser().bones; };
    table.lightMatrices = []() -> void* { return &poser().lightMatrices; };
    table.softwareMatrix = []() -> void* { return &poser().softwareMatrix; };
    table.modelMatrix = []() -> void* { return &poser().modelMatrix; };
    table.counters = [](abi::Pointer<int>* posed, abi::Pointer<int>* drawn) {
        *posed = poser().counters.data();
        *drawn = &poser().counters[1];
    };
}

void fillSubject(StudioTable& table) {
    table.findModel = [](const char* name, abi::Bool) { return findModel(name, nullptr); };
    table.fileOf = [](const abi::Model* model) -> const void* {
        return model != nullptr ? model->file : nullptr;
    };
    table.chromeSprite = [] { return fx().shellChrome; };
    table.currentEntity = [] { return poser().entity; };
    table.playerRecord = [](int) -> void* { return &session().library.playerRecord; };
    table.playerState = [](int playerIndex) { return &playerAt(playerIndex).current; };
    table.playerModel = [](int playerIndex) -> const abi::Model* { return playerAt(playerIndex).model; };
    table.times = [](int* frame, double* now, double* before) {
        const double times[] = {poser().time, poser().time - world().frameSeconds};
        *frame = world().frame();
        std::memcpy(now, &times[0], sizeof *now);  // An i386 does not align them.
        std::memcpy(before, &times[1], sizeof *before);
    };
    table.view = [](Vec3& origin, Vec3& up, Vec3& right, Vec3& forward) {
        const Pose& head = session().view.head;
        origin = head.position;
        up = head.orientation * Vec3(0, 1, 0);
        right = head.orientation * Vec3(1, 0, 0);
        forward = head.orientation * Vec3(0, 0, -1);
    };
    table.softwareScale = [](float* x, float* y) { *x = *y = 1; };
}

}  // namespace

void fillStudioFunctions(StudioTable& table) {
    fillWorkspace(table);
    fillSubject(table);

    table.isHardware = table.mayBeVisible = []() -> abi::Bool { return true; };
    table.selectModel = [](const abi::Model* model) { poser().model = model; };
    table.selectBodyPart = selectBodyPart;
    table.forcedFaceFlags = [] { return poser().forcedFaceFlags; };
    table.forceFaceFlags = [](int flags) { poser().forcedFaceFlags = flags; };
    table.beginDrawing = [](abi::RenderMode) { poser().beginDrawing(); };
    table.drawBodyPart = [] { poser().drawBodyPart(); };
    table.findLight = [](abi::ClientEntity*, abi::StudioLight* light) {
        *light = {128, 64, Vec3(1), light->direction};
        if (light->direction != nullptr) *light->direction = {0, 0, -1};
    };
    makeAllInert(table.addModelLights, table.setLight, table.selectFile, table.selectSkin,
                 table.setPlayerColours, table.playEvents, table.endDrawing, table.setChromeOrigin,
                 table.setRenderMode, table.setRenderAmount, table.setCulling);
    makeAllInert(table.drawHitboxes, table.drawBounds, table.drawBones, table.drawShadow,
                 table.drawShadowSprite);
}

}  // namespace fl::client::inline FL_WIDTH::bridge

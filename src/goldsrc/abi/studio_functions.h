// A client library poses studio models itself, and has the engine light and draw them.
#pragma once

#include "goldsrc/abi/client_entity.h"
#include "goldsrc/abi/cvar.h"

namespace fl::abi::inline FL_WIDTH {

constexpr int kStudioInterfaceVersion = 1;
constexpr size_t kMaxStudioBones = 128;

struct StudioLight {
    int32_t ambient;  // These two run to 255.
    int32_t direct;
    Vec3 colour;
    Pointer<Vec3> direction;
};
static_assert(sizeof(StudioLight) == byWidth(24, 32));

struct StudioFunctions {
    using CachedFile = Pointer<const void>;

    Function<void*(int count, unsigned size)> allocate;
    Function<const void*(const CachedFile* cache)> cachedFile;
    Function<void(const char* name, CachedFile* cache)> cacheFile;
    Function<const Model*(const char* name, Bool required)> findModel;
    Function<const void*(const Model* model)> fileOf;
    Function<const Model*(int index)> model;
    Function<ClientEntity*()> currentEntity;
    Function<void*(int playerIndex)> playerRecord;
    Function<EntityState*(int playerIndex)> playerState;
    Function<ClientEntity*()> viewModel;
    Function<void(int* frame, double* now, double* before)> times;
    Function<Cvar*(const char* name)> findCvar;
    Function<void(Vec3& origin, Vec3& up, Vec3& right, Vec3& forward)> view;
    Function<const Model*()> chromeSprite;
    Function<void(Pointer<int>* posed, Pointer<int>* drawn)> counters;
    Function<void(float* x, float* y)> softwareScale;

    // Matrices of three rows of four: two with one for each bone, and two single ones.
    Function<void*()> boneMatrices;
    Function<void*()> lightMatrices;
    Function<void*()> softwareMatrix;
    Function<void*()> modelMatrix;

    Function<void(int part, Pointer<const void>* partRecord, Pointer<const void>* variantRecord)>
        selectBodyPart;
    Function<Bool()> mayBeVisible;
    Function<void(ClientEntity* entity, StudioLight* light)> findLight;
    Function<void(StudioLight* light)> addModelLights;
    Function<void(StudioLight* light)> setLight;
    Function<void()> drawBodyPart;
    Function<void()> drawHitboxes;
    Function<void()> drawBounds;
    Function<void()> drawBones;
    Function<void(void* header, int index)> selectSkin;
    Function<void(int top, int bottom)> setPlayerColours;
    Function<const Model*(int playerIndex)> playerModel;
    Function<void()> playEvents;
    Function<int()> forcedFaceFlags;
    Function<void(int flags)> forceFaceFlags;
    Function<void(const void* file)> selectFile;
    Function<void(const Model* model)> selectModel;
    Function<void(RenderMode mode)> beginDrawing;
    Function<void()> endDrawing;
    Function<void()> setChromeOrigin;
    Function<Bool()> isHardware;
    Function<void()> drawShadow;
    Function<void(RenderMode mode)> setRenderMode;
    Function<void(int amount)> setRenderAmount;
    Function<void(int mode)> setCulling;
    Function<void(int sprite, Vec3* first, Vec3* second, Vec3* third, Vec3* fourth)> drawShadowSprite;
};
static_assert(sizeof(StudioFunctions) == 46 * kPointerBytes);

// The library's side. Both draw the current entity.
struct StudioRenderer {
    static constexpr int kDraw = 1 << 0;
    static constexpr int kPlayEvents = 1 << 1;

    int32_t version;
    Function<Bool(int flags)> drawModel;
    Function<Bool(int flags, EntityState* player)> drawPlayer;
};

}  // namespace fl::abi::inline FL_WIDTH

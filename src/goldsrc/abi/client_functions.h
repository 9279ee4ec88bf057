// What the game's client library and the engine may ask of each other, in interface version 7.
#pragma once

#include "goldsrc/abi/cvar.h"
#include "goldsrc/abi/effect_functions.h"

namespace fl::abi {

constexpr int kClientInterfaceVersion = 7;
constexpr int kStudioInterfaceVersion = 1;

using SpriteHandle = int32_t;  // 0 is none.

// In a sprite's pixels. Right and bottom are just outside it.
struct Rect {
    int32_t left;
    int32_t right;
    int32_t top;
    int32_t bottom;
};

struct ScreenInfo {
    int32_t size;  // Of this structure.
    int32_t width;
    int32_t height;
    int32_t flags;
    int32_t lineHeight;
    int16_t letterWidths[256];
};
static_assert(sizeof(ScreenInfo) == 532);

struct HudData {
    Vec3 origin;
    Vec3 viewAngles;
    int32_t weapons;
    float fov;
};
static_assert(sizeof(HudData) == 32);

// A row of a list such as sprites/hud.txt.
struct SpriteRow {
    char name[64];
    char sprite[64];
    SpriteHandle handle;
    int32_t resolution;
    Rect rect;
};
static_assert(sizeof(SpriteRow) == 152);

// An entry of titles.txt, or a TextMessage temp entity.
struct Title {
    int32_t effect;  // 0 fades, 1 flickers, 2 is written letter by letter.
    uint8_t colour[4];
    uint8_t effectColour[4];
    Vec2 position;  // As a share of the screen. -1 centres it.
    float fadeInSeconds;
    float fadeOutSeconds;
    float holdSeconds;
    float effectSeconds;
    const char* name;
    const char* text;
};
static_assert(sizeof(Title) == 56);

struct PlayerInfo {
    const char* name;
    int16_t ping;
    uint8_t local;
    uint8_t spectator;
    uint8_t packetLoss;
    const char* model;
    int16_t topColour;
    int16_t bottomColour;
    uint64_t steamId;
};
static_assert(sizeof(PlayerInfo) == 40);

struct ScreenFade {
    static constexpr int kOut = 1 << 0;  // Towards the colour.
    static constexpr int kModulate = 1 << 1;
    static constexpr int kStay = 1 << 2;
    static constexpr int kLong = 1 << 3;  // The message's times are in 256ths of a second, not 4096ths.

    float speed;  // Of the opacity, in 255ths a second. Negative while fading out.
    float endTime;
    float totalEndTime;
    float resetTime;
    Colour colour;
    uint8_t opacity;
    int32_t flags;
};
static_assert(sizeof(ScreenFade) == 24);

struct ViewParameters {
    Vec3 origin;  // These five are the library's answer.
    Vec3 angles;
    Vec3 forward;
    Vec3 right;
    Vec3 up;

    float frameSeconds;
    float time;
    Bool intermission;
    Bool paused;
    Bool spectator;
    Bool onGround;
    int32_t waterLevel;
    Vec3 playerVelocity;
    Vec3 playerOrigin;
    Vec3 viewOffset;
    float idealPitch;
    Vec3 playerAngles;
    int32_t health;
    Vec3 crosshairAngles;
    float viewSize;
    Vec3 punchAngles;
    int32_t maxClients;
    int32_t viewEntity;
    int32_t playerIndex;
    int32_t maxEntities;
    Bool playingDemo;
    Bool hardware;
    Bool smoothing;
    UserCommand* command;
    MoveSettings* settings;
    int32_t viewport[4];
    int32_t nextView;
    Bool onlyClientDraws;
    Vec2 fov;
};
static_assert(sizeof(ViewParameters) == 248 && offsetof(ViewParameters, command) == 200);

// The HUD is drawn in pixels from its top left corner, with colours from 0 to 255.
struct ClientEngineFunctions {
    using MessageHandler = int (*)(const char* name, int size, void* bytes);
    using EventHandler = void (*)(EventArguments* arguments);

    SpriteHandle (*loadSprite)(const char* name);
    int (*spriteFrames)(SpriteHandle sprite);
    int (*spriteHeight)(SpriteHandle sprite, int frame);
    int (*spriteWidth)(SpriteHandle sprite, int frame);
    void (*selectSprite)(SpriteHandle sprite, int r, int g, int b);
    void (*drawSprite)(int frame, int x, int y, const Rect* part);
    void (*drawSpriteMasked)(int frame, int x, int y, const Rect* part);
    void (*drawSpriteAdditive)(int frame, int x, int y, const Rect* part);
    void (*enableScissor)(int x, int y, int width, int height);
    void (*disableScissor)();
    SpriteRow* (*loadSpriteList)(const char* name, int* count);
    void (*fillAdditive)(int x, int y, int width, int height, int r, int g, int b, int a);
    Bool (*screenInfo)(ScreenInfo* info);
    void (*setCrosshair)(SpriteHandle sprite, Rect part, int r, int g, int b);

    Cvar* (*defineCvar)(const char* name, const char* text, int flags);
    float (*cvarValue)(const char* name);
    const char* (*cvarText)(const char* name);
    Bool (*addCommand)(const char* name, void (*handler)());
    Bool (*hookMessage)(const char* name, MessageHandler handler);
    Bool (*serverCommand)(const char* text);
    Bool (*clientCommand)(const char* text);
    void (*playerInfo)(int entity, PlayerInfo* info);
    void (*playSound)(const char* name, float volume);
    void (*playSoundByIndex)(int index, float volume);
    void (*angleVectors)(const Vec3& angles, Vec3* forward, Vec3* right, Vec3* up);

    Title* (*findTitle)(const char* name);
    int (*drawLetter)(int x, int y, int letter, int r, int g, int b);  // Returns its width.
    int (*drawConsoleText)(int x, int y, const char* text);            // Returns where it ends.
    void (*setConsoleColour)(float r, float g, float b);               // From 0 to 1.
    void (*measureConsoleText)(const char* text, int* width, int* height);
    void (*printText)(const char* text);
    void (*printCentred)(const char* text);

    int (*windowCentreX)();
    int (*windowCentreY)();
    void (*viewAngles)(Vec3& angles);
    void (*setViewAngles)(const Vec3& angles);
    int (*maxClients)();
    void (*setCvarValue)(const char* name, float value);
    int (*argumentCount)();
    const char* (*argument)(int index);
    void (*print)(const char* pattern, ...);
    void (*printDebug)(const char* pattern, ...);
    void (*printAtRow)(int row, const char* pattern, ...);
    void (*printStyled)(void* style, const char* pattern, ...);
    const char* (*physicsValue)(const char* key);
    const char* (*serverValue)(const char* key);
    float (*maxSpeed)();
    int (*findProgramArgument)(const char* name, const char** next);
    void (*pressKey)(int key, Bool down);
    void (*mousePosition)(int* x, int* y);
    Bool (*isNoclipping)();

    ClientEntity* (*player)();
    ClientEntity* (*viewModel)();
    ClientEntity* (*entity)(int index);
    float (*time)();
    void (*advanceShake)();
    void (*applyShake)(Vec3* origin, Vec3* angles, float factor);
    int (*pointContents)(const Vec3& point, int* withCurrents);
    int (*waterEntity)(const Vec3& point);
    MoveTrace* (*traceLine)(const Vec3& start, const Vec3& end, int list, PlayerHull hull, int ignoredBody);
    const Model* (*findModel)(const char* name, int* index);
    Bool (*showEntity)(EntityKind kind, ClientEntity* entity);
    const Model* (*spriteModel)(SpriteHandle sprite);
    void (*playSoundAt)(const char* name, float volume, const Vec3& origin);

    uint16_t (*eventIndex)(int type, const char* name);
    EventFunctions::PlayEvent playEvent;
    void (*animateWeapon)(int sequence, int body);
    float (*randomFloat)(float low, float high);
    int (*randomInteger)(int low, int high);
    void (*hookEvent)(const char* name, EventHandler handler);
    Bool (*isConsoleOpen)();
    const char* (*gameFolder)();
    Cvar* (*findCvar)(const char* name);
    const char* (*keyBoundTo)(const char* command);
    const char* (*levelFile)();
    void (*screenFade)(ScreenFade* fade);
    void (*setScreenFade)(const ScreenFade* fade);
    void* (*rootPanel)();
    void (*paintViewport)(const int* extents);
    uint8_t* (*loadFile)(const char* name, int allocator, int* size);
    const char* (*readToken)(const char* text, char* token);
    void (*freeFile)(void* contents);

    const TriangleFunctions* triangles;
    const EffectFunctions* effects;
    const EventFunctions* events;
    const DemoFunctions* demos;
    const void* network;
    const void* voice;

    int (*isSpectating)();
    const Model* (*loadOverviewSprite)(const char* name);
    void (*addSearchPath)(const char* base, const char* application);
    Bool (*fullPath)(const char* name, char* path, int capacity);
    const char* (*playerValue)(int player, const char* key);
    void (*setPlayerValue)(const char* key, const char* value);
    Bool (*playerId)(int player, char* id);
    int (*trackerOfPlayer)(int player);
    int (*playerOfTracker)(int tracker);
    Bool (*unreliableServerCommand)(const char* text);
    void (*cursorPosition)(IVec2* point);
    void (*setCursorPosition)(int x, int y);
    void (*enableMouse)(Bool enable);
    Cvar* (*firstCvar)();
    void* (*firstCommand)();
    void* (*nextCommand)(void* command);
    const char* (*commandName)(void* command);
    float (*previousTime)();
    float (*gravity)();
    const Model* (*model)(int index);
    void (*setFilterMode)(int mode);
    void (*setFilterColour)(float r, float g, float b);
    void (*setFilterBrightness)(float brightness);
    void* (*scriptedSequence)(const char* file, const char* entry);
    void (*drawSpriteStretched)(int frame, int x, int y, const Rect* part, int sourceFactor,
                                int destinationFactor, int width, int height);
    void* (*pickSequenceSentence)(const char* group, int method, int* picked);
    int (*drawText)(int x, int y, const char* text, int r, int g, int b);
    int (*drawTextLeftwards)(int x, int y, const char* text, int r, int g, int b);
    const char* (*ownValue)(const char* key);
    int (*drawFontLetter)(int x, int y, int letter, unsigned font);
    int (*drawFontLetterAdditive)(int x, int y, int letter, int r, int g, int b, unsigned font);
    unsigned (*soundLengthMs)(const char* name);
    void* (*careerInterface)();
    void (*setCvarText)(const char* name, const char* text);
    Bool (*isCareerMatch)();
    void (*playVoice)(const char* name, float volume, int pitch);
    void (*primeMusic)(const char* name, Bool looping);
    double (*clockSeconds)();
    void (*readTutorDecay)(int* buffer, int size);
    void (*writeTutorDecay)(int* buffer, int size);
    void (*resetTutorDecay)();
    void (*playSoundAtPitch)(const char* name, float volume, int pitch);
    void (*fill)(int x, int y, int width, int height, int r, int g, int b, int a);
    int (*applicationId)();
    void* (*aliases)();
    void (*mouseMovement)(int* x, int* y);
    Bool (*filteredClientCommand)(const char* text);
};
static_assert(sizeof(ClientEngineFunctions) == 135 * sizeof(void*));

// Meant for a library that draws studio models itself, which here none does. Mods ask it other things too.
struct StudioFunctions {
    using Untyped = uintptr_t (*)();

    Untyped memory[3];
    const Model* (*findModel)(const char* name, Bool required);
    Untyped modelData;
    const Model* (*model)(int index);
    Untyped subject[3];
    ClientEntity* (*viewModel)();
    Untyped times;
    Cvar* (*findCvar)(const char* name);
    Untyped view;
    Untyped workspace[7];  // Every library asks for these at its start, and uses them only to draw.
    Untyped drawing[20];
    Bool (*isHardware)();
    Untyped hardwareDrawing[5];
};
static_assert(sizeof(StudioFunctions) == 46 * sizeof(void*));

// The exports that the engine calls, each found by the name beside it. Only the first is required.
struct ClientFunctions {
    using ShowEntity = Bool (*)(ClientEntity* entity);
    using PlayBounce = void (*)(TempEntity* entity, float damping);

    Bool (*connect)(const ClientEngineFunctions* engine, int version);             // Initialize
    void (*start)();                                                               // HUD_Init
    void (*stop)();                                                                // HUD_Shutdown
    Bool (*startLevel)();                                                          // HUD_VidInit
    void (*startMovement)(PlayerMove* move);                                       // HUD_PlayerMoveInit
    void (*beginFrame)(double frameSeconds);                                       // HUD_Frame
    void (*makeCommand)(float frameSeconds, UserCommand* command, Bool live);      // CL_CreateMove
    Bool (*think)(HudData* data, float time);                                      // HUD_UpdateClientData
    void (*notePlayer)(EntityState* copy, const EntityState* received);            // HUD_ProcessPlayerState
    Bool (*shouldShow)(EntityKind kind, ClientEntity* entity, const char* model);  // HUD_AddEntity
    void (*addEntities)();                                                         // HUD_CreateEntities
    void (*studioEvent)(const StudioEvent* event, const ClientEntity* entity);     // HUD_StudioEvent
    void (*moveTempEntities)(double frameSeconds, double time, double gravity, TempEntity** free,
                             TempEntity** active, ShowEntity show, PlayBounce bounce);  // HUD_TempEntUpdate
    void (*placeView)(ViewParameters* view);                                            // V_CalcRefdef
    void (*drawSolidTriangles)();                    // HUD_DrawNormalTriangles
    void (*drawBlendedTriangles)();                  // HUD_DrawTransparentTriangles
    Bool (*drawHud)(float time, Bool intermission);  // HUD_Redraw
    void (*direct)(int size, void* bytes);           // HUD_DirectorMessage

    // HUD_GetStudioModelInterface
    Bool (*connectStudio)(int version, void** renderer, const StudioFunctions* engine);
};

}  // namespace fl::abi

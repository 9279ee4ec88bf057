// What the game's client library and the engine may ask of each other, in interface version 7.
#pragma once

#include "goldsrc/abi/cvar.h"
#include "goldsrc/abi/effect_functions.h"
#include "goldsrc/abi/studio_functions.h"

namespace fl::abi::inline FL_WIDTH {

constexpr int kClientInterfaceVersion = 7;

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
    Pointer<const char> name;
    Pointer<const char> text;
};
static_assert(sizeof(Title) == byWidth(44, 56));

// Later libraries have a Steam ID after these.
struct PlayerInfo {
    Pointer<const char> name;
    int16_t ping;
    uint8_t local;
    uint8_t spectator;
    uint8_t packetLoss;
    Pointer<const char> model;
    int16_t topColour;
    int16_t bottomColour;
};
static_assert(sizeof(PlayerInfo) == byWidth(20, 32));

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
    Pointer<UserCommand> command;
    Pointer<MoveSettings> settings;
    int32_t viewport[4];
    int32_t nextView;
    Bool onlyClientDraws;
    Vec2 fov;
};
static_assert(sizeof(ViewParameters) == byWidth(240, 248) && offsetof(ViewParameters, command) == 200);

// The HUD is drawn in pixels from its top left corner, with colours from 0 to 255.
struct ClientEngineFunctions {
    using MessageHandler = Function<int(const char* name, int size, void* bytes)>;
    using EventHandler = Function<void(EventArguments* arguments)>;

    Function<SpriteHandle(const char* name)> loadSprite;
    Function<int(SpriteHandle sprite)> spriteFrames;
    Function<int(SpriteHandle sprite, int frame)> spriteHeight;
    Function<int(SpriteHandle sprite, int frame)> spriteWidth;
    Function<void(SpriteHandle sprite, int r, int g, int b)> selectSprite;
    Function<void(int frame, int x, int y, const Rect* part)> drawSprite;
    Function<void(int frame, int x, int y, const Rect* part)> drawSpriteMasked;
    Function<void(int frame, int x, int y, const Rect* part)> drawSpriteAdditive;
    Function<void(int x, int y, int width, int height)> enableScissor;
    Function<void()> disableScissor;
    Function<SpriteRow*(const char* name, int* count)> loadSpriteList;
    Function<void(int x, int y, int width, int height, int r, int g, int b, int a)> fillAdditive;
    Function<Bool(ScreenInfo* info)> screenInfo;
    Function<void(SpriteHandle sprite, Rect part, int r, int g, int b)> setCrosshair;

    Function<Cvar*(const char* name, const char* text, int flags)> defineCvar;
    Function<float(const char* name)> cvarValue;
    Function<const char*(const char* name)> cvarText;
    Function<Bool(const char* name, Function<void()> handler)> addCommand;
    Function<Bool(const char* name, MessageHandler handler)> hookMessage;
    Function<Bool(const char* text)> serverCommand;
    Function<Bool(const char* text)> clientCommand;
    Function<void(int entity, PlayerInfo* info)> playerInfo;
    Function<void(const char* name, float volume)> playSound;
    Function<void(int index, float volume)> playSoundByIndex;
    Function<void(const Vec3& angles, Vec3* forward, Vec3* right, Vec3* up)> angleVectors;

    Function<Title*(const char* name)> findTitle;
    Function<int(int x, int y, int letter, int r, int g, int b)> drawLetter;  // Returns its width.
    Function<int(int x, int y, const char* text)> drawConsoleText;            // Returns where it ends.
    Function<void(float r, float g, float b)> setConsoleColour;               // From 0 to 1.
    Function<void(const char* text, int* width, int* height)> measureConsoleText;
    Function<void(const char* text)> printText;
    Function<void(const char* text)> printCentred;

    Function<int()> windowCentreX;
    Function<int()> windowCentreY;
    Function<void(Vec3& angles)> viewAngles;
    Function<void(const Vec3& angles)> setViewAngles;
    Function<int()> maxClients;
    Function<void(const char* name, float value)> setCvarValue;
    Function<int()> argumentCount;
    Function<const char*(int index)> argument;
    Function<void(const char* pattern, ...)> print;
    Function<void(const char* pattern, ...)> printDebug;
    Function<void(int row, const char* pattern, ...)> printAtRow;
    Function<void(void* style, const char* pattern, ...)> printStyled;
    Function<const char*(const char* key)> physicsValue;
    Function<const char*(const char* key)> serverValue;
    Function<float()> maxSpeed;
    Function<int(const char* name, Pointer<const char>* next)> findProgramArgument;
    Function<void(int key, Bool down)> pressKey;
    Function<void(int* x, int* y)> mousePosition;
    Function<Bool()> isNoclipping;

    Function<ClientEntity*()> player;
    Function<ClientEntity*()> viewModel;
    Function<ClientEntity*(int index)> entity;
    Function<float()> time;
    Function<void()> advanceShake;
    Function<void(Vec3* origin, Vec3* angles, float factor)> applyShake;
    Function<int(const Vec3& point, int* withCurrents)> pointContents;
    Function<int(const Vec3& point)> waterEntity;
    Function<MoveTrace*(const Vec3& start, const Vec3& end, int list, PlayerHull hull, int ignoredBody)>
        traceLine;
    Function<const Model*(const char* name, int* index)> findModel;
    Function<Bool(EntityKind kind, ClientEntity* entity)> showEntity;
    Function<const Model*(SpriteHandle sprite)> spriteModel;
    Function<void(const char* name, float volume, const Vec3& origin)> playSoundAt;

    Function<uint16_t(int type, const char* name)> eventIndex;
    EventFunctions::PlayEvent playEvent;
    Function<void(int sequence, int body)> animateWeapon;
    Function<float(float low, float high)> randomFloat;
    Function<int(int low, int high)> randomInteger;
    Function<void(const char* name, EventHandler handler)> hookEvent;
    Function<Bool()> isConsoleOpen;
    Function<const char*()> gameFolder;
    Function<Cvar*(const char* name)> findCvar;
    Function<const char*(const char* command)> keyBoundTo;
    Function<const char*()> levelFile;
    Function<void(ScreenFade* fade)> screenFade;
    Function<void(const ScreenFade* fade)> setScreenFade;
    Function<void*()> rootPanel;
    Function<void(const int* extents)> paintViewport;
    Function<uint8_t*(const char* name, int allocator, int* size)> loadFile;
    Function<const char*(const char* text, char* token)> readToken;
    Function<void(void* contents)> freeFile;

    Pointer<const TriangleFunctions> triangles;
    Pointer<const EffectFunctions> effects;
    Pointer<const EventFunctions> events;
    Pointer<const DemoFunctions> demos;
    Pointer<const void> network;
    Pointer<const void> voice;

    Function<int()> isSpectating;
    Function<const Model*(const char* name)> loadOverviewSprite;
    Function<void(const char* base, const char* application)> addSearchPath;
    Function<Bool(const char* name, char* path, int capacity)> fullPath;
    Function<const char*(int player, const char* key)> playerValue;
    Function<void(const char* key, const char* value)> setPlayerValue;
    Function<Bool(int player, char* id)> playerId;
    Function<int(int player)> trackerOfPlayer;
    Function<int(int tracker)> playerOfTracker;
    Function<Bool(const char* text)> unreliableServerCommand;
    Function<void(IVec2* point)> cursorPosition;
    Function<void(int x, int y)> setCursorPosition;
    Function<void(Bool enable)> enableMouse;
    Function<Cvar*()> firstCvar;
    Function<void*()> firstCommand;
    Function<void*(void* command)> nextCommand;
    Function<const char*(void* command)> commandName;
    Function<float()> previousTime;
    Function<float()> gravity;
    Function<const Model*(int index)> model;
    Function<void(int mode)> setFilterMode;
    Function<void(float r, float g, float b)> setFilterColour;
    Function<void(float brightness)> setFilterBrightness;
    Function<void*(const char* file, const char* entry)> scriptedSequence;
    Function<void(int frame, int x, int y, const Rect* part, int sourceFactor, int destinationFactor,
                  int width, int height)>
        drawSpriteStretched;
    Function<void*(const char* group, int method, int* picked)> pickSequenceSentence;
    Function<int(int x, int y, const char* text, int r, int g, int b)> drawText;
    Function<int(int x, int y, const char* text, int r, int g, int b)> drawTextLeftwards;
    Function<const char*(const char* key)> ownValue;
    Function<int(int x, int y, int letter, unsigned font)> drawFontLetter;
    Function<int(int x, int y, int letter, int r, int g, int b, unsigned font)> drawFontLetterAdditive;
    Function<unsigned(const char* name)> soundLengthMs;
    Function<void*()> careerInterface;
    Function<void(const char* name, const char* text)> setCvarText;
    Function<Bool()> isCareerMatch;
    Function<void(const char* name, float volume, int pitch)> playVoice;
    Function<void(const char* name, Bool looping)> primeMusic;
    Function<double()> clockSeconds;
    Function<void(int* buffer, int size)> readTutorDecay;
    Function<void(int* buffer, int size)> writeTutorDecay;
    Function<void()> resetTutorDecay;
    Function<void(const char* name, float volume, int pitch)> playSoundAtPitch;
    Function<void(int x, int y, int width, int height, int r, int g, int b, int a)> fill;
    Function<int()> applicationId;
    Function<void*()> aliases;
    Function<void(int* x, int* y)> mouseMovement;
    Function<Bool(const char* text)> filteredClientCommand;
};
static_assert(sizeof(ClientEngineFunctions) == 135 * kPointerBytes);

// What a client predicts from and into.
struct PredictedState {
    EntityState player;
    ClientData clientData;
    WeaponData weapons[64];
};
static_assert(sizeof(PredictedState) == 6448);

// The exports that the engine calls, each found by the name beside it. Only the first is required.
struct ClientFunctions {
    using ShowEntity = Function<Bool(ClientEntity* entity)>;
    using PlayBounce = Function<void(TempEntity* entity, float damping)>;

    Function<Bool(const ClientEngineFunctions* engine, int version)> connect;         // Initialize
    Function<void()> start;                                                           // HUD_Init
    Function<void()> stop;                                                            // HUD_Shutdown
    Function<Bool()> startLevel;                                                      // HUD_VidInit
    Function<void(PlayerMove* move)> startMovement;                                   // HUD_PlayerMoveInit
    Function<void(double frameSeconds)> beginFrame;                                   // HUD_Frame
    Function<void(float frameSeconds, UserCommand* command, Bool live)> makeCommand;  // CL_CreateMove
    Function<Bool(HudData* data, float time)> think;                                  // HUD_UpdateClientData
    Function<void(EntityState* copy, const EntityState* received)> notePlayer;  // HUD_ProcessPlayerState
    Function<Bool(EntityKind kind, ClientEntity* entity, const char* model)> shouldShow;  // HUD_AddEntity
    Function<void()> addEntities;                                                      // HUD_CreateEntities
    Function<void(const StudioEvent* event, const ClientEntity* entity)> studioEvent;  // HUD_StudioEvent
    Function<void(double frameSeconds, double time, double gravity, Pointer<TempEntity>* free,
                  Pointer<TempEntity>* active, ShowEntity show, PlayBounce bounce)>
        moveTempEntities;                                   // HUD_TempEntUpdate
    Function<void(ViewParameters* view)> placeView;         // V_CalcRefdef
    Function<void()> drawSolidTriangles;                    // HUD_DrawNormalTriangles
    Function<void()> drawBlendedTriangles;                  // HUD_DrawTransparentTriangles
    Function<Bool(float time, Bool intermission)> drawHud;  // HUD_Redraw
    Function<void(int size, void* bytes)> direct;           // HUD_DirectorMessage

    // HUD_PostRunCmd
    Function<void(PredictedState* from, PredictedState* to, UserCommand* command, Bool firstRun, double time,
                  unsigned randomSeed)>
        predictWeapons;

    // HUD_GetStudioModelInterface
    Function<Bool(int version, Pointer<const StudioRenderer>* renderer, const StudioFunctions* engine)>
        connectStudio;
};

}  // namespace fl::abi::inline FL_WIDTH

#include "core/base/log.h"
#include "lambdavr/game/libraries/system/common.h"

namespace fl::x86 {

void defineSdl(Process& process) {
    process.defineConstant(
        0,
        "SDL_GameControllerClose SDL_GameControllerGetAxis SDL_GameControllerGetButton "
        "SDL_GameControllerName SDL_GameControllerOpen SDL_GameControllerUpdate SDL_IsGameController "
        "SDL_JoystickUpdate SDL_NumJoysticks SDL_PumpEvents SDL_PollEvent SDL_SetRelativeMouseMode "
        "SDL_GetRelativeMouseMode SDL_ShowCursor SDL_GetWindowFromID SDL_AddEventWatch SDL_DelEventWatch");
    process.define("SDL_GetRelativeMouseState SDL_GetMouseState", [](Address x, Address y) {
        if (x) store(x, 0);
        if (y) store(y, 0);
        return 0;
    });
    process.define("SDL_ShowSimpleMessageBox", [](uint32_t, const char*, const char* message) {
        logWarning("The game says: {}", std::string_view(message));
        return 0;
    });
}

}  // namespace fl::x86

# From the bottom up. A module may use only those before it.
foreach(module
    core/base core/serial core/input core/console
    graphics/gpu graphics/glass
    platform/openxr platform/steamvr
    goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world goldsrc/sound

    glassd/room glassd/spec glassd/daemon glassd/tools

    lambdavr/link/scene lambdavr/link/controls lambdavr/link/saves lambdavr/link/messages

    lambdavr/game/libraries/x86 lambdavr/game/libraries/images lambdavr/game/libraries/system
    lambdavr/game/libraries/windows lambdavr/game/libraries/linux lambdavr/game/libraries/vgui
    lambdavr/game/libraries/original
    lambdavr/game/protocol lambdavr/game/protocol/wire lambdavr/game/libraries
    lambdavr/game/server/state lambdavr/game/server/physics lambdavr/game/server/players lambdavr/game/server/engine
    lambdavr/game/server/campaign lambdavr/game/server/party lambdavr/game/server/bridge lambdavr/game/server
    lambdavr/game/together
    lambdavr/game/client/effects lambdavr/game/client/hud lambdavr/game/client/entities lambdavr/game/client/voices
    lambdavr/game/client
    lambdavr/game/avatar/controls lambdavr/game/avatar/body lambdavr/game/avatar/hands lambdavr/game/avatar
    lambdavr/game/confinement lambdavr/game

    lambdavr/frontend/network
    lambdavr/frontend/storage lambdavr/frontend/packages lambdavr/frontend/diagnostics lambdavr/frontend/render
    lambdavr/frontend/menu lambdavr/frontend/display lambdavr/frontend/frames lambdavr/frontend/mixer lambdavr/frontend/process
    lambdavr/frontend

    lambdavr/tools lambdavr/tools/bench)
    add_subdirectory(${module})
endforeach()

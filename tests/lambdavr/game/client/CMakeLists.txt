add_library(renderer_library MODULE renderer_library.cpp)
fl_use(renderer_library goldsrc/abi)

fl_test(client
    SOURCES client_test.cpp effects_test.cpp half_life_test.cpp hud_test.cpp overlay_test.cpp players_test.cpp rooms.cpp
            sky_test.cpp
    USES lambdavr/game/client lambdavr/game/client/voices lambdavr/game/server
    NEEDS range renderer_library)
target_compile_definitions(client_test PRIVATE RENDERER_LIBRARY="$<TARGET_FILE:renderer_library>")

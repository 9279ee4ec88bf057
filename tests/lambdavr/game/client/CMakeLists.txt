fl_test(client
    SOURCES client_test.cpp effects_test.cpp half_life_test.cpp hud_test.cpp rooms.cpp sky_test.cpp
    USES lambdavr/game/client lambdavr/game/server)

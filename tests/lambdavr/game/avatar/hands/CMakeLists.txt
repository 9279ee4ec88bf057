fl_test(hands SOURCES gestures_test.cpp half_life_test.cpp models_test.cpp range_test.cpp rig.cpp
        USES lambdavr/game/avatar/hands NEEDS range)

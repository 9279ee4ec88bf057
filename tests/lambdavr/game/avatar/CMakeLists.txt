fl_test(avatar
    SOURCES bindings_test.cpp body_test.cpp controls_test.cpp half_life_test.cpp table_test.cpp wearer.cpp
            ../server/half_life_rig.cpp ../server/rig.cpp
    USES lambdavr/game/avatar
    NEEDS range)
target_compile_definitions(avatar_test PRIVATE PUPPET_LIBRARY="$<TARGET_FILE:puppet_library>")

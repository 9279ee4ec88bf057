fl_test(vr
    SOURCES body_test.cpp controls_test.cpp half_life_test.cpp table_test.cpp wearer.cpp
            ../server/half_life_rig.cpp ../server/rig.cpp
    LIBRARIES fl::vr
    NEEDS range)
target_compile_definitions(vr_test PRIVATE PUPPET_LIBRARY="$<TARGET_FILE:puppet_library>")

add_library(puppet_library MODULE puppet_library.cpp)
fl_use(puppet_library goldsrc/abi)
set_target_properties(puppet_library PROPERTIES CXX_VISIBILITY_PRESET hidden)

fl_test(server
    SOURCES bad_input_test.cpp campaign_test.cpp half_life_rig.cpp half_life_test.cpp interface_test.cpp party_test.cpp
            peer_test.cpp physics_test.cpp reports_test.cpp rig.cpp
    USES lambdavr/game/server
    NEEDS puppet_library)
target_compile_definitions(server_test PRIVATE PUPPET_LIBRARY="$<TARGET_FILE:puppet_library>")

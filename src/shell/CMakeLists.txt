fl_module(shell
    SOURCES bench.cpp colour.cpp dumps.cpp offline.cpp selftest.cpp spec.cpp status.cpp test_room.cpp view.cpp
    USES base gpu glass
    LIBRARIES nlohmann_json::nlohmann_json)

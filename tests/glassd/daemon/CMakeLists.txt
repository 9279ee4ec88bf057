fl_test(daemon
    SOURCES placing_test.cpp spec_test.cpp status_test.cpp
    USES glassd/tools
    LIBRARIES steam_double nlohmann_json::nlohmann_json)

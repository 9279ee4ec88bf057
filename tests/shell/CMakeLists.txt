fl_test(shell
    SOURCES placing_test.cpp spec_test.cpp status_test.cpp
    LIBRARIES fl::shell fl::steam_double nlohmann_json::nlohmann_json)

fl_test(shell SOURCES spec_test.cpp status_test.cpp LIBRARIES fl::shell nlohmann_json::nlohmann_json)

fl_test(tools
    SOURCES limits_test.cpp tools_test.cpp
    USES lambdavr/frontend/storage lambdavr/tools
    LIBRARIES nlohmann_json::nlohmann_json
    NEEDS lambdavr)

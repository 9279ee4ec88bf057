fl_test(tools
    SOURCES limits_test.cpp tools_test.cpp
    LIBRARIES fl::saves fl::tools nlohmann_json::nlohmann_json ${ARCHIVE_ARCHIVES}
    NEEDS lambdavr)

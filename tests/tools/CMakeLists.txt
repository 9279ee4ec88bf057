fl_test(tools SOURCES tools_test.cpp LIBRARIES nlohmann_json::nlohmann_json ${ARCHIVE_ARCHIVES} NEEDS lambdavr)

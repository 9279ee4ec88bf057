fl_module(tools
    SOURCES add.cpp archive.cpp check.cpp inspect.cpp
    USES base goldsrc
    LIBRARIES nlohmann_json::nlohmann_json ${ARCHIVE_ARCHIVES})

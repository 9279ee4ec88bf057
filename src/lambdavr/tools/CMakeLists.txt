fl_module(
    USES core/base goldsrc/files goldsrc/formats
    LIBRARIES nlohmann_json::nlohmann_json ${ARCHIVE_ARCHIVES})

fl_module(
    USES core/base goldsrc/files goldsrc/formats lambdavr/frontend/packages
    LIBRARIES nlohmann_json::nlohmann_json ${ARCHIVE_ARCHIVES})

fl_module(
    USES core/base core/console goldsrc/files goldsrc/formats lambdavr/link/saves lambdavr/frontend/storage
    LIBRARIES nlohmann_json::nlohmann_json ${ARCHIVE_ARCHIVES})

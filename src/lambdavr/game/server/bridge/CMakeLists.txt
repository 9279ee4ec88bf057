fl_module(
    USES core/base goldsrc/abi goldsrc/world lambdavr/link/saves lambdavr/game/libraries
         lambdavr/game/server/engine lambdavr/game/server/party
    LIBRARIES ${ZLIB_ARCHIVE})

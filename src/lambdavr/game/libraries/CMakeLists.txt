fl_module(
    USES core/base core/console goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/saves
         lambdavr/game/libraries/x86 lambdavr/game/libraries/original
    LIBRARIES ${CMAKE_DL_LIBS})

fl_module(
    USES core/base core/console goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/saves
    LIBRARIES ${CMAKE_DL_LIBS})

fl_module(USES core/base goldsrc/abi goldsrc/files lambdavr/link/saves LIBRARIES ${CMAKE_DL_LIBS})

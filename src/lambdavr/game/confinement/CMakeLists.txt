fl_module(USES core/base lambdavr/link/messages LIBRARIES ${SECCOMP_ARCHIVE} ${CMAKE_DL_LIBS})

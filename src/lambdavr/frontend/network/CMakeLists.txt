fl_module(
    USES core/base core/serial goldsrc/files lambdavr/link/messages
    LIBRARIES ${ENET_LIBRARY} ${SODIUM_ARCHIVE} ${MINIUPNPC_ARCHIVE})

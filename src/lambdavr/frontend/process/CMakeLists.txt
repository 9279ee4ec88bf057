fl_module(USES core/base goldsrc/files lambdavr/link/messages)

fl_module(USES core/base core/console goldsrc/files lambdavr/link/saves)

fl_module(USES core/base core/serial core/console goldsrc/files lambdavr/link/saves)

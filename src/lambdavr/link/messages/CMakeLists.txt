fl_module(
    USES core/base core/serial core/input goldsrc/files lambdavr/link/scene lambdavr/link/saves)

fl_module(USES core/base core/console lambdavr/link/saves)

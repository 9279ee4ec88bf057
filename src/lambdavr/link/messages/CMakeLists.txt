fl_module(USES core/base core/serial core/input lambdavr/link/scene lambdavr/link/saves)

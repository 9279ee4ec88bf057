fl_module(USES core/base goldsrc/abi lambdavr/link/scene lambdavr/link/saves)

fl_module(
    USES core/base goldsrc/abi goldsrc/world lambdavr/link/scene lambdavr/link/saves lambdavr/link/messages)

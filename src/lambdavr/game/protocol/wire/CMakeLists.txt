fl_module(
    USES core/base core/serial core/console goldsrc/abi goldsrc/world lambdavr/link/saves lambdavr/game/protocol)

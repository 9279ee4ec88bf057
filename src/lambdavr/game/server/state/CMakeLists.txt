fl_module(
    USES core/base core/console goldsrc/abi goldsrc/formats goldsrc/world lambdavr/game/protocol
         lambdavr/game/libraries)

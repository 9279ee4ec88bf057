fl_module(
    USES core/base goldsrc/abi goldsrc/world lambdavr/game/protocol lambdavr/game/libraries
         lambdavr/game/server/state lambdavr/game/server/physics)

fl_module(
    USES core/base core/console goldsrc/abi goldsrc/formats lambdavr/link/saves lambdavr/game/libraries
         lambdavr/game/server/state lambdavr/game/server/physics lambdavr/game/server/players)

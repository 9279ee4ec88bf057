fl_module(
    USES core/base core/console goldsrc/abi goldsrc/files goldsrc/world lambdavr/link/scene
         lambdavr/game/protocol lambdavr/game/client/effects)

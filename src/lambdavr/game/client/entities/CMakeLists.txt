fl_module(
    USES core/base core/console goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/scene
         lambdavr/game/protocol lambdavr/game/libraries lambdavr/game/client/effects)

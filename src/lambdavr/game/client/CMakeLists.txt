fl_module(
    USES core/base core/serial core/console goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world
         lambdavr/link/scene lambdavr/link/saves lambdavr/game/protocol lambdavr/game/libraries
         lambdavr/game/client/effects lambdavr/game/client/hud lambdavr/game/client/entities)

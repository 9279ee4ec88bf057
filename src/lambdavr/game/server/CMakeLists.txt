fl_module(
    USES core/base goldsrc/abi goldsrc/files lambdavr/link/saves lambdavr/game/protocol lambdavr/game/libraries
         lambdavr/game/server/state lambdavr/game/server/players lambdavr/game/server/engine
         lambdavr/game/server/campaign lambdavr/game/server/party lambdavr/game/server/bridge)

fl_module(
    USES core/base core/console lambdavr/link/saves lambdavr/link/messages lambdavr/game/protocol
         lambdavr/game/protocol/wire lambdavr/game/libraries lambdavr/game/server)

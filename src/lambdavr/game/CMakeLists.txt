fl_module(
    USES core/base core/serial core/console goldsrc/abi goldsrc/files lambdavr/link/scene lambdavr/link/saves
         lambdavr/link/messages lambdavr/game/protocol lambdavr/game/libraries lambdavr/game/server
         lambdavr/game/together lambdavr/game/client/voices lambdavr/game/client lambdavr/game/avatar
         lambdavr/game/confinement)

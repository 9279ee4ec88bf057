fl_module(
    USES core/base core/serial core/console goldsrc/abi goldsrc/files lambdavr/link/scene lambdavr/link/saves
         lambdavr/link/messages lambdavr/game/protocol lambdavr/game/server lambdavr/game/client/voices
         lambdavr/game/client lambdavr/game/avatar lambdavr/game/confinement)

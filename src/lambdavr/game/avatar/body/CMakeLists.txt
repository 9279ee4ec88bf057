fl_module(
    USES goldsrc/abi goldsrc/world lambdavr/link/scene lambdavr/game/protocol lambdavr/game/server
         lambdavr/game/avatar/controls)

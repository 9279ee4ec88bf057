fl_module(
    USES core/base core/console goldsrc/abi goldsrc/files goldsrc/sound lambdavr/link/scene
         lambdavr/game/protocol)

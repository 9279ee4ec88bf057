fl_module(
    USES core/base goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/scene
         lambdavr/game/protocol lambdavr/game/libraries)

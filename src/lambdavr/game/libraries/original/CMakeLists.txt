fl_module(
    USES core/base goldsrc/files lambdavr/game/libraries/x86 lambdavr/game/libraries/images
         lambdavr/game/libraries/system lambdavr/game/libraries/windows lambdavr/game/libraries/linux
         lambdavr/game/libraries/vgui)

fl_module(
    USES core/base core/serial core/console platform/openxr goldsrc/abi goldsrc/files lambdavr/link/scene
         lambdavr/link/saves lambdavr/game/protocol lambdavr/game/server lambdavr/game/client lambdavr/game/avatar
         lambdavr/audio lambdavr/frontend/storage lambdavr/frontend/diagnostics lambdavr/frontend/menu
         lambdavr/frontend/display lambdavr/frontend/frames)

fl_module(
    USES core/base graphics/gpu goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/scene
         lambdavr/game/client/voices lambdavr/frontend/diagnostics lambdavr/frontend/render lambdavr/frontend/mixer
         lambdavr/frontend)

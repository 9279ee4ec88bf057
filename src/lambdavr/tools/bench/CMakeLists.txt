fl_module(
    USES core/base core/console graphics/gpu goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/scene
         lambdavr/game/client/voices lambdavr/frontend/network lambdavr/frontend/diagnostics lambdavr/frontend/render
         lambdavr/frontend/mixer lambdavr/frontend/process lambdavr/frontend)

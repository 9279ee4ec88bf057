fl_module(
    USES core/base graphics/gpu goldsrc/files goldsrc/formats goldsrc/world lambdavr/link/scene lambdavr/audio
         lambdavr/frontend/diagnostics lambdavr/frontend/render lambdavr/host)

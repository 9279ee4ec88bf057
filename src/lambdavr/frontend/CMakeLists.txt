fl_module(
    USES core/base core/console platform/openxr goldsrc/files lambdavr/link/scene lambdavr/link/controls
         lambdavr/link/saves lambdavr/frontend/network lambdavr/frontend/storage lambdavr/frontend/packages
         lambdavr/frontend/diagnostics lambdavr/frontend/menu lambdavr/frontend/display lambdavr/frontend/frames
         lambdavr/frontend/mixer lambdavr/frontend/process)

fl_module(
    USES core/base core/input graphics/gpu lambdavr/link/scene lambdavr/link/controls lambdavr/link/messages
         lambdavr/frontend/diagnostics lambdavr/frontend/render lambdavr/frontend/menu lambdavr/frontend/display
    LIBRARIES nlohmann_json::nlohmann_json
    SHADERS)

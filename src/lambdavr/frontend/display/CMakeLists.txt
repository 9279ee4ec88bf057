fl_module(
    USES core/base core/input core/console graphics/gpu platform/openxr platform/steamvr lambdavr/link/scene
         lambdavr/frontend/diagnostics lambdavr/frontend/render
    LIBRARIES SDL2::SDL2)

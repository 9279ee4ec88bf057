fl_module(
    USES core/base core/input core/console graphics/gpu platform/openxr platform/steamvr lambdavr/link/scene
         lambdavr/frontend/diagnostics lambdavr/frontend/render
    LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(${target} SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS}) # sdl.h loads the library.

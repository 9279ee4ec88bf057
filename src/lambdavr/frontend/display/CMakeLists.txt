fl_module(
    USES core/base core/input core/console graphics/gpu platform/openxr platform/steamvr lambdavr/link/scene
         lambdavr/frontend/diagnostics lambdavr/frontend/render
    LIBRARIES ${CMAKE_DL_LIBS})

# Only the headers: sdl.cpp loads the library.
target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:SDL2::SDL2,INTERFACE_INCLUDE_DIRECTORIES>)

fl_module(
    USES core/base core/serial core/input core/console goldsrc/files goldsrc/formats goldsrc/world
         lambdavr/link/scene lambdavr/link/saves lambdavr/game/protocol lambdavr/game/server/players
         lambdavr/game/server lambdavr/game/client/effects lambdavr/game/client/hud lambdavr/game/client/entities
         lambdavr/game/client lambdavr/game/avatar/controls)
set(profiles ${CMAKE_CURRENT_SOURCE_DIR}/vr-weapons.ini)
set_source_files_properties(profiles.cpp PROPERTIES COMPILE_DEFINITIONS FL_PROFILES="${profiles}" OBJECT_DEPENDS ${profiles})

fl_module(
    USES core/base core/console goldsrc/abi goldsrc/files goldsrc/formats lambdavr/link/scene
         lambdavr/game/protocol lambdavr/game/libraries lambdavr/game/client/effects
    LIBRARIES ${STB_ARCHIVE})
target_include_directories(${target} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(font.cpp PROPERTIES COMPILE_DEFINITIONS FL_HUD_FONT="${HUD_FONT}" OBJECT_DEPENDS ${HUD_FONT})

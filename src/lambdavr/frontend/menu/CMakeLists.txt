fl_module(
    USES core/base core/input core/console graphics/gpu graphics/glass goldsrc/files goldsrc/formats
         goldsrc/sound lambdavr/link/controls lambdavr/link/messages lambdavr/frontend/storage
         lambdavr/frontend/packages
    LIBRARIES ${STB_ARCHIVE}
    SHADERS)
target_include_directories(${target} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(font.cpp PROPERTIES
    COMPILE_DEFINITIONS "FL_MENU_FONT=\"${MENU_FONT}\";FL_MENU_BOLD_FONT=\"${MENU_BOLD_FONT}\""
    OBJECT_DEPENDS "${MENU_FONT};${MENU_BOLD_FONT}")

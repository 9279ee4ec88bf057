fl_module(hud
    SOURCES canvas.cpp fade.cpp font.cpp sprite_list.cpp subtitles.cpp titles.cpp
    USES console effects
    LIBRARIES ${STB_ARCHIVE})
target_include_directories(fl_hud SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(font.cpp PROPERTIES COMPILE_DEFINITIONS FL_HUD_FONT="${HUD_FONT}" OBJECT_DEPENDS ${HUD_FONT})

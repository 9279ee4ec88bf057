fl_module(menu
    SOURCES console_page.cpp controls_page.cpp focus.cpp font.cpp form.cpp games_page.cpp glass_layer.cpp icons.cpp menu.cpp page.cpp
            painter.cpp save_shelf.cpp saves_pages.cpp scroller.cpp settings.cpp settings_page.cpp sheet.cpp
            start_pages.cpp
    USES base gpu glass console goldsrc saves wearer
    LIBRARIES ${STB_ARCHIVE})
fl_shaders(fl_menu shaders/mark.frag shaders/mark.vert shaders/room.vert shaders/room_dusk.frag shaders/room_level.frag)
target_include_directories(fl_menu SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(font.cpp PROPERTIES
    COMPILE_DEFINITIONS "FL_MENU_FONT=\"${MENU_FONT}\";FL_MENU_BOLD_FONT=\"${MENU_BOLD_FONT}\""
    OBJECT_DEPENDS "${MENU_FONT};${MENU_BOLD_FONT}")

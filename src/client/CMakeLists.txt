fl_module(client
    SOURCES bridge_effects.cpp bridge_hud.cpp bridge_system.cpp bridge_world.cpp client.cpp entity_drawer.cpp
            entity_effects.cpp glows.cpp level_assets.cpp library.cpp lighting.cpp looks.cpp motion.cpp overlay.cpp
            session.cpp sky.cpp studio_poser.cpp triangles.cpp view_model.cpp
    USES console protocol saves scene effects hud
    LIBRARIES ${STB_ARCHIVE} ${CMAKE_DL_LIBS})
target_include_directories(fl_client SYSTEM PRIVATE ${STB_INCLUDE_DIR})

fl_module(client
    SOURCES client.cpp level_assets.cpp lighting.cpp looks.cpp motion.cpp sky.cpp studio_poser.cpp
    USES protocol scene
    LIBRARIES ${STB_ARCHIVE})
target_include_directories(fl_client SYSTEM PRIVATE ${STB_INCLUDE_DIR})

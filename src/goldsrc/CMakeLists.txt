fl_module(goldsrc
    SOURCES
        bsp.cpp bsp_surfaces.cpp bsp_trees.cpp entities.cpp file_system.cpp file_view.cpp game_info.cpp
        indexed_image.cpp library_file.cpp mip_texture.cpp model_cache.cpp pak.cpp sprite.cpp steam.cpp studio.cpp
        studio_animation.cpp studio_image.cpp studio_meshes.cpp studio_writer.cpp text_file.cpp tokens.cpp wad.cpp wave.cpp
    USES base
    LIBRARIES ${ZLIB_ARCHIVE})

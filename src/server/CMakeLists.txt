fl_module(server
    SOURCES
        aim_window.cpp arms.cpp use_search.cpp
        bridge.cpp bridge_client.cpp bridge_entities.cpp bridge_movement.cpp bridge_system.cpp bridge_world.cpp
        campaign.cpp collision.cpp commands.cpp console_link.cpp contacts.cpp entities.cpp free_bodies.cpp
        game_library.cpp info_text.cpp level.cpp level_state.cpp liquids.cpp local_trees.cpp monster_movement.cpp
        outbox.cpp physics.cpp player.cpp player_movement.cpp pushers.cpp resources.cpp save_buffer.cpp server.cpp
        settings.cpp shapes.cpp snapshots.cpp spatial_index.cpp string_pool.cpp visibility.cpp walker.cpp
    USES abi base console goldsrc protocol saves world
    LIBRARIES ${CMAKE_DL_LIBS} ${ZLIB_ARCHIVE})

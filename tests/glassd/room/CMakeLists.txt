fl_test(room
    SOURCES camera_test.cpp feed_test.cpp live_room_test.cpp map_test.cpp photographed_room.cpp shared_view_test.cpp
    USES glassd/room
    LIBRARIES test_guest steam_double)
target_link_options(room_test PRIVATE LINKER:--wrap=mmap) # To make mapping a camera's buffers fail.
set_source_files_properties(photographed_room.cpp PROPERTIES COMPILE_OPTIONS -O2) # It visits every pixel.

fl_test(room SOURCES camera_test.cpp feed_test.cpp map_test.cpp USES glassd/room LIBRARIES test_guest)
target_link_options(room_test PRIVATE LINKER:--wrap=mmap) # To make mapping a camera's buffers fail.

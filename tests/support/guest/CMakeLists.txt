fl_test_library(test_guest SOURCES guest.cpp)
target_link_libraries(test_guest PUBLIC test_support)

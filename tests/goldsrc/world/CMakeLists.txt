fl_test(world SOURCES map_test.cpp skeleton_test.cpp USES goldsrc/world)

fl_test(glass SOURCES atlas_test.cpp renderer_test.cpp stage_test.cpp USES graphics/glass)

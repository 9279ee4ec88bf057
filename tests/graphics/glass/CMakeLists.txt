fl_test(glass SOURCES atlas_test.cpp renderer_test.cpp live_glass_test.cpp USES graphics/glass)

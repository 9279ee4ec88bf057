fl_module(stereo_check SOURCES disparity.cpp USES render)

fl_module(props SOURCES camera.cpp flat_map.cpp still_level.cpp USES client render)

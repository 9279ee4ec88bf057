fl_module(wearer SOURCES rig.cpp USES base xr protocol)

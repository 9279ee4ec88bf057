fl_module(wearer SOURCES control_help.cpp control_table.cpp rig.cpp USES base xr protocol)

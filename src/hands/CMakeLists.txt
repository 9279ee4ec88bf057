fl_module(hands SOURCES hands.cpp USES base xr protocol scene client wearer)

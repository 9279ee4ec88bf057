fl_module(guest SOURCES guest.cpp USES base support)

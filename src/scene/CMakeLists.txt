fl_module(scene SOURCES rays.cpp USES goldsrc world protocol)

fl_module(world SOURCES angles.cpp skeleton.cpp surfaces.cpp trace.cpp visibility.cpp USES base goldsrc)

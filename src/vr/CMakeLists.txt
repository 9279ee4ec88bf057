fl_module(vr SOURCES body.cpp controls.cpp USES base xr abi protocol world)

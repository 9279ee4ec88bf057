fl_module(vr SOURCES avatar.cpp body.cpp controls.cpp gestures.cpp settings.cpp USES base xr abi console protocol world scene client wearer hands)

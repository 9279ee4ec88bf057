fl_module(vr
    SOURCES avatar.cpp body.cpp camera.cpp climber.cpp controls.cpp gestures.cpp settings.cpp stature.cpp
            steering.cpp teleporter.cpp
    USES base xr abi console protocol world scene server client wearer hands)

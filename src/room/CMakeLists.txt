fl_module(room
    SOURCES calibration.cpp feed.cpp map.cpp pacing.cpp picture.cpp pose_history.cpp saved_room.cpp sighting.cpp
            v4l2_camera.cpp
    USES base gpu glass)
fl_shaders(fl_room shaders/compose.frag shaders/fill.frag shaders/integrate.frag shaders/whole.vert)
set_source_files_properties(picture.cpp PROPERTIES COMPILE_OPTIONS -O3) # For its loops to be vectorised.

fl_module(glass
    SOURCES atlas.cpp layout.cpp leftovers.cpp live_picture.cpp live_surface.cpp material.cpp motion.cpp patches.cpp plan.cpp
            renderer.cpp shader_replacements.cpp stage.cpp
    USES base gpu)
fl_shaders(fl_glass
    shaders/erase.frag shaders/face.frag shaders/flat.frag shaders/outline.vert shaders/pane.frag
    shaders/shade.frag shaders/shadow.frag)

fl_module(host
    SOURCES capture.cpp compositor.cpp diagnostics.cpp display_settings.cpp dump.cpp ending.cpp flat_screen.cpp
            frame_loop.cpp game.cpp game_thread.cpp headset_display.cpp host.cpp keyboard.cpp laser.cpp
            layer.cpp menu_layers.cpp offscreen_display.cpp perf_log.cpp press_script.cpp progress.cpp
            refresh_rate.cpp saved_sounds.cpp settings.cpp signals.cpp synthetic_wearer.cpp
            window_display.cpp window_swapchain.cpp
    USES base gpu xr steamvr console goldsrc saves scene audio server client render wearer vr menu
    LIBRARIES SDL2::SDL2 nlohmann_json::nlohmann_json)
fl_shaders(fl_host shaders/layer.frag shaders/layer.vert)

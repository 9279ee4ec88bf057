fl_module(host
    SOURCES diagnostics.cpp dump.cpp frame_loop.cpp game.cpp game_thread.cpp headset_display.cpp host.cpp
            keyboard.cpp offscreen_display.cpp perf_log.cpp press_script.cpp progress.cpp saved_sounds.cpp
            signals.cpp synthetic_wearer.cpp window_display.cpp window_swapchain.cpp
    USES base gpu xr console goldsrc saves scene audio server client render wearer vr
    LIBRARIES SDL2::SDL2 nlohmann_json::nlohmann_json)

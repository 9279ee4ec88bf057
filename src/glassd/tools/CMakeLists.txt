fl_module(
    USES core/base graphics/gpu graphics/glass glassd/room glassd/daemon
    LIBRARIES nlohmann_json::nlohmann_json)

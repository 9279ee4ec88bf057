fl_module(
    USES core/base graphics/gpu graphics/glass platform/steamvr glassd/room glassd/spec
    LIBRARIES nlohmann_json::nlohmann_json)

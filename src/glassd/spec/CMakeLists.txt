fl_module(USES core/base graphics/glass LIBRARIES nlohmann_json::nlohmann_json)

fl_module(USES core/base LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

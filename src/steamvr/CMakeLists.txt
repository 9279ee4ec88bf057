fl_module(steamvr
    SOURCES connection.cpp installation.cpp overlay.cpp refresh_rate.cpp runtime.cpp
    USES base
    LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

fl_module(steamvr
    SOURCES installation.cpp overlay.cpp runtime.cpp
    USES base
    LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

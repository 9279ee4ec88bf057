fl_module(bench
    SOURCES bench.cpp player.cpp sound.cpp stages.cpp
    USES base gpu goldsrc world audio render host)

fl_module(bench
    SOURCES bench.cpp player.cpp stages.cpp
    USES base gpu goldsrc world render host)

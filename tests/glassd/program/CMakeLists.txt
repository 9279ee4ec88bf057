fl_test(glassd
    SOURCES behind_test.cpp command_test.cpp dump.cpp fault_test.cpp guest_test.cpp live_test.cpp material_test.cpp
            reference_test.cpp supervised.cpp view_test.cpp
    USES glassd/tools
    LIBRARIES test_guest steam_double nlohmann_json::nlohmann_json
    NEEDS glassd)
fl_shaders(glassd_test green.frag)
set_source_files_properties(dump.cpp PROPERTIES COMPILE_OPTIONS -O2) # It visits every texel.

fl_test(glassd
    SOURCES command_test.cpp dump.cpp material_test.cpp reference_test.cpp
    LIBRARIES fl::shell
    NEEDS glassd)
set_source_files_properties(dump.cpp PROPERTIES COMPILE_OPTIONS -O2) # It visits every texel.

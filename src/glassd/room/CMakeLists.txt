fl_module(USES core/base graphics/gpu graphics/glass platform/steamvr SHADERS)
set_source_files_properties(picture.cpp PROPERTIES COMPILE_OPTIONS -O3) # For its loops to be vectorised.

fl_module(base
    SOURCES crash_report.cpp error.cpp files.cpp image.cpp log.cpp replacement.cpp text.cpp
    LIBRARIES ${PNG_ARCHIVE} ${ZLIB_ARCHIVE})
target_include_directories(fl_base SYSTEM PUBLIC ${FMT_INCLUDE_DIR})
target_link_libraries(fl_base PUBLIC glm::glm Threads::Threads)
target_compile_definitions(fl_base PUBLIC GLM_FORCE_CTOR_INIT GLM_FORCE_DEPTH_ZERO_TO_ONE)
set_source_files_properties(crash_report.cpp PROPERTIES COMPILE_DEFINITIONS FL_VERSION="${PROJECT_VERSION}")

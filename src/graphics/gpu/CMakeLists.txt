fl_module(USES core/base LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(${target} SYSTEM PRIVATE ${VMA_INCLUDE_DIR})

fl_module(gpu
    SOURCES buffer.cpp commands.cpp descriptors.cpp device.cpp instance.cpp libraries.cpp passes.cpp pipeline.cpp
            readback.cpp shared_image.cpp texture.cpp timer.cpp transfer.cpp vulkan.cpp
    USES base
    LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(fl_gpu SYSTEM PUBLIC ${VOLK_INCLUDE_DIR} PRIVATE ${VMA_INCLUDE_DIR})
target_compile_definitions(fl_gpu PUBLIC VK_NO_PROTOTYPES)

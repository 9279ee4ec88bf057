fl_module(xr
    SOURCES actions.cpp bindings.cpp headset.cpp openxr.cpp runtime.cpp session.cpp swapchain.cpp
    USES base gpu)
target_link_libraries(fl_xr PUBLIC OpenXR::openxr_loader)

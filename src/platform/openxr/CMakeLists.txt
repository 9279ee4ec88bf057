fl_module(USES core/base core/input graphics/gpu LIBRARIES OpenXR::openxr_loader)

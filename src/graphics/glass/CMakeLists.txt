fl_module(USES core/base graphics/gpu SHADERS)

fl_module(USES core/base graphics/gpu goldsrc/formats goldsrc/world lambdavr/link/scene SHADERS)

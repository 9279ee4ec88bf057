fl_module(
    USES core/base core/console lambdavr/link/scene
    LIBRARIES OpenAL::OpenAL ${MPG123_LIBRARY})

fl_test(audio SOURCES audio_test.cpp captions_test.cpp formats_test.cpp USES lambdavr/frontend/mixer lambdavr/game/client/voices)

fl_test(x86 SOURCES harness.cpp instruction_test.cpp machine_test.cpp sequence_test.cpp
    USES lambdavr/game/libraries/x86 LIBRARIES ${ZYDIS_LIBRARY})

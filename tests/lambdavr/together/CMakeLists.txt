# A program looks for the game's in ../lib.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/lib/framelight ${PROJECT_BINARY_DIR}/tests/lib/framelight SYMBOLIC)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fl_test(together
    SOURCES ${sources}
    USES lambdavr/frontend/process lambdavr/frontend/diagnostics lambdavr/game/protocol/wire
    NEEDS lambdavr-game)

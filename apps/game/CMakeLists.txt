# The confined process, which lambdavr starts.
add_executable(lambdavr-game main.cpp)
fl_use(lambdavr-game lambdavr/game)
set_target_properties(lambdavr-game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/framelight)

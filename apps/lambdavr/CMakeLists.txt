add_executable(lambdavr main.cpp)
target_link_libraries(lambdavr PRIVATE fl::bench fl::host fl::tools CLI11::CLI11)
target_compile_definitions(lambdavr PRIVATE FL_VERSION="${PROJECT_VERSION}")
add_dependencies(lambdavr range)

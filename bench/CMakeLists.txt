add_executable(glassd_costs glassd_costs.cpp)
fl_use(glassd_costs)
target_link_libraries(glassd_costs PRIVATE steam_double)
add_dependencies(glassd_costs glassd)

add_executable(shader_stats shader_stats.cpp)
fl_use(shader_stats lambdavr/frontend glassd/room)
target_compile_options(shader_stats PRIVATE -O0)

add_executable(governor_steps governor_steps.cpp)
fl_use(governor_steps lambdavr/frontend/display)
target_link_libraries(governor_steps PRIVATE test_props)
target_compile_options(governor_steps PRIVATE -O0)
add_dependencies(governor_steps range)

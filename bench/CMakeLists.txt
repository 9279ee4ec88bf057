add_executable(glassd_costs glassd_costs.cpp)
target_link_libraries(glassd_costs PRIVATE fl::steam_double)
add_dependencies(glassd_costs glassd)

add_executable(shader_stats shader_stats.cpp)
target_link_libraries(shader_stats PRIVATE fl::host fl::room)
target_compile_options(shader_stats PRIVATE -O0)

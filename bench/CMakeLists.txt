add_executable(render_tour render_tour.cpp)
target_link_libraries(render_tour PRIVATE fl::client fl::console fl::render fl::server)

find_package(benchmark REQUIRED)
add_executable(room_bench room_bench.cpp)
target_link_libraries(room_bench PRIVATE fl::room benchmark::benchmark)

add_executable(glassd_costs glassd_costs.cpp)
target_link_libraries(glassd_costs PRIVATE fl::steam_double)
add_dependencies(glassd_costs glassd)

add_executable(render_tour render_tour.cpp)
target_link_libraries(render_tour PRIVATE fl::client fl::console fl::render fl::server)

add_executable(glassd main.cpp)
fl_use(glassd glassd/tools)
target_link_libraries(glassd PRIVATE CLI11::CLI11)
target_compile_definitions(glassd PRIVATE FRAMELIGHT_VERSION="${PROJECT_VERSION}")
target_compile_options(glassd PRIVATE -O1) # CLI11 is slow to optimise, and runs once.

# Glass Shell's installer keeps this one file and nothing beside it.
target_link_options(glassd PRIVATE -static-libstdc++ -static-libgcc)

add_library(fuzz_targets STATIC binary_targets.cpp frame_target.cpp level_targets.cpp library_targets.cpp targets.cpp text_targets.cpp)
fl_use(fuzz_targets lambdavr/frontend/mixer lambdavr/game lambdavr/game/client core/console lambdavr/game/client/hud lambdavr/frontend/render lambdavr/frontend/storage lambdavr/game/server glassd/tools)
target_link_libraries(fuzz_targets PUBLIC test_props test_support ${ZLIB_ARCHIVE})
fl_use(fuzz_targets lambdavr/game/libraries/original lambdavr/game/libraries/x86 lambdavr/frontend/network)
target_sources(fuzz_targets PRIVATE transport_targets.cpp)
target_link_libraries(fuzz_targets PRIVATE test_network)
add_dependencies(fuzz_targets range i386_guests)
fl_test(fuzz SOURCES fuzz_test.cpp LIBRARIES fuzz_targets)

# Every build compiles the entry, so that it is linted. Only the fuzz preset's can link it.
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_entry)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzzer PROPERTIES ENABLE_EXPORTS ON) # The game libraries call the sanitizers in it.
endif()
fl_use(fuzz_entry)

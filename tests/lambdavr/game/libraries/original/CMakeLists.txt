find_program(I386_COMPILER i686-linux-gnu-g++)
find_program(WINDOWS_COMPILER clang++-19)
find_program(WINDOWS_LINKER lld-link-19)
if(NOT I386_COMPILER OR NOT WINDOWS_COMPILER OR NOT WINDOWS_LINKER)
    message(WARNING "The tests of i386 libraries are left out: scripts/setup --tests installs their compilers.")
    return()
endif()

set(guest ${CMAKE_CURRENT_SOURCE_DIR}/guest)
file(GLOB guest_files ${guest}/*)
set(linux ${I386_COMPILER} -shared -w -s ${guest}/portable.cpp ${guest}/standard.cpp)
add_custom_command(
    OUTPUT modern.so old.so guest.dll
    COMMAND ${linux} -O2 -fPIC -msse2 -mfpmath=sse -o modern.so
    COMMAND ${linux} -O1 -fno-PIC -D_GLIBCXX_USE_CXX11_ABI=0 -Wl,--hash-style=sysv,-z,notext -o old.so
    COMMAND ${WINDOWS_COMPILER} --target=i686-pc-windows-msvc -std=c++17 -O1 -w -fno-sized-deallocation
            -c ${guest}/portable.cpp -o guest.obj
    COMMAND ${WINDOWS_LINKER} /lib /machine:x86 /def:${guest}/msvcrt.def /out:msvcrt.lib
    COMMAND ${WINDOWS_LINKER} /dll /nodefaultlib /safeseh:no guest.obj msvcrt.lib /out:guest.dll
    DEPENDS ${guest_files}
    COMMENT "Building the i386 test libraries"
    VERBATIM)
add_custom_target(i386_guests DEPENDS modern.so old.so guest.dll)

fl_test(original SOURCES original_library_test.cpp stand_ins_test.cpp guest/portable.cpp guest/standard.cpp
    USES lambdavr/game/libraries/original NEEDS i386_guests)
# It declares the C library for itself.
set_source_files_properties(guest/portable.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

fl_test(range
    SOURCES libraries_test.cpp range_test.cpp replay_test.cpp works_test.cpp
    USES lambdavr/game/server
    NEEDS range lambdavr)

# The game's libraries as an author would release them: for i386 Linux, with x87 arithmetic, and as DLLs with
# MSVC's conventions. The DLLs borrow the Linux compiler's headers, and take the rest from i386/.
find_program(I386_COMPILER i686-linux-gnu-g++)
find_program(WINDOWS_COMPILER clang++-19)
find_program(WINDOWS_LINKER lld-link-19)
if(NOT I386_COMPILER OR NOT WINDOWS_COMPILER OR NOT WINDOWS_LINKER)
    return()
endif()

set(game ${PROJECT_SOURCE_DIR}/games/range)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/i386)
set(runtime ${CMAKE_CURRENT_SOURCE_DIR}/i386)
file(GLOB headers ${game}/*.h ${game}/*/*.h ${PROJECT_SOURCE_DIR}/src/goldsrc/abi/*.h)
file(GLOB cxx_headers /usr/i686-linux-gnu/include/c++/*)
list(GET cxx_headers -1 cxx_headers)
set(flags -std=c++20 -O2 -DNDEBUG -ffp-contract=off -fno-math-errno -I${PROJECT_SOURCE_DIR}/src
    "-D$<JOIN:$<TARGET_PROPERTY:fl_common,INTERFACE_COMPILE_DEFINITIONS>,$<SEMICOLON>-D>")

foreach(side server client)
    file(GLOB sources ${game}/${side}/*.cpp)
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
    string(JOIN "" includes ${includes})
    file(CONFIGURE OUTPUT i386/${side}.cpp CONTENT "${includes}#include \"${runtime}/runtime.inc\"\n")
    add_custom_command(
        OUTPUT i386/${side}.so i386/${side}.dll
        COMMAND ${I386_COMPILER} ${flags} -shared -fPIC -fvisibility=hidden
                ${side}.cpp -o ${side}.so
        COMMAND ${WINDOWS_COMPILER} ${flags} --target=i686-pc-windows-msvc -fgnuc-version=4.2.1 -fno-ms-compatibility
                -fno-ms-extensions -fno-exceptions -fno-threadsafe-statics -mno-stack-arg-probe -D_GNU_SOURCE -w
                -nostdlibinc -isystem ${cxx_headers} -isystem ${cxx_headers}/i686-linux-gnu
                -isystem /usr/i686-linux-gnu/include -idirafter /usr/include
                -c ${side}.cpp -o ${side}.obj
        COMMAND ${WINDOWS_LINKER} /lib /machine:x86 /def:${runtime}/msvcrt.def /out:${side}_imports.lib
        COMMAND ${WINDOWS_LINKER} /dll /machine:x86 /safeseh:no /nodefaultlib /entry:startLibrary ${side}.obj ${side}_imports.lib
                /alternatename:_snprintf=__snprintf /out:${side}.dll
        DEPENDS ${sources} ${headers} i386/runtime.inc i386/msvcrt.def
        WORKING_DIRECTORY ${folder}
        COMMENT "Building the ${side} of range for i386"
        COMMAND_EXPAND_LISTS VERBATIM)
endforeach()
add_custom_target(range_i386 DEPENDS i386/server.dll i386/client.dll)
add_dependencies(range_test range_i386)

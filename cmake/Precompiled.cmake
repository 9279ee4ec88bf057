# A third of the compiler's time would go to the same few outside headers, so they are compiled once. clang-tidy reads
# each source without them, and so finds a missing include.

set(CMAKE_PCH_WARN_INVALID OFF) # A source with options of its own reads them as text.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # Clang's hold dates, and so could not be shared between clones.
endif()

# fl_precompile(<name> <header>...): a target for REUSE_FROM.
function(fl_precompile name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE fl_common)
    file(STRINGS ${PROJECT_SOURCE_DIR}/src/core/base/math.h glm REGEX "^#include <glm/")
    list(TRANSFORM glm REPLACE "#include " "")
    target_precompile_headers(${name} PRIVATE
        <algorithm> <array> <bit> <cmath> <cstring> <deque> <filesystem> <functional> <map> <memory> <optional> <set>
        <span> <string> <unordered_map> <utility> <vector> ${glm} ${ARGN})
endfunction()

fl_precompile(fl_headers)

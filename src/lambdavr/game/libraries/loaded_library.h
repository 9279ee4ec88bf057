// A library's code in memory, and the names that it exports. Names come from maps and saves, so they resolve
// only to the library's own functions, never to those of the C library that it links.
//
// native_library.cpp and interpreted_library.cpp have one width each.
#pragma once

#include <bit>
#include <memory>

#include "goldsrc/abi/width.h"
#include "goldsrc/files/file_system.h"

namespace fl::libraries::inline FL_WIDTH {

class LoadedLibrary {
public:
    // Throws if it cannot be loaded. Fill its tables of engine functions before loading another.
    LoadedLibrary(const Path& path, const goldsrc::FileSystem& files);
    ~LoadedLibrary();

    // Each is null if there is none.
    void* function(const char* name) const;
    const char* nameOf(void* function) const;

    template <typename Function>
    Function find(const char* name) const {
        return std::bit_cast<Function>(abi::Pointer<void>(function(name)));
    }

    // What a client library puts its VGUI panels on. Only an interpreted one is given VGUI; else null.
    void* rootPanel(int width, int height) const;

    // Calls a virtual function that has no arguments.
    static int callMethod(void* object, size_t slot);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fl::libraries::inline FL_WIDTH

// The world of one library: its machine, memory and files, and the system functions that it can import.
#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "lambdavr/game/libraries/images/image.h"
#include "lambdavr/game/libraries/system/game_files.h"
#include "lambdavr/game/libraries/x86/machine.h"

namespace fl::x86 {

// All system libraries share one set of names. Where a method takes `names`, spaces part them.
class Process {
public:
    Process(Platform kind, const goldsrc::FileSystem& gameFiles);

    template <Convention Kind = Convention::Cdecl, typename Function>
    void define(std::string_view names, Function function) {
        defineHost(names, adapt<Kind>(function));
    }

    template <typename Function>
    void defineStdcall(std::string_view names, Function function) {
        define<Convention::Stdcall>(names, function);
    }

    void defineHost(std::string_view names, const HostFunction& function);
    void defineData(std::string_view names, Address address);
    // Functions that only give a result. "Name/3" pops three words.
    void defineConstant(uint32_t result, std::string_view names);
    // Functions that end the library's run, with "the game's code " and `what`.
    void defineFatal(std::string_view what, std::string_view names);

    // 0 if nothing has that name.
    Address find(const std::string& name);

    // State for functions to refer to, which lasts as long as they do.
    template <typename State, typename... Values>
    State& keep(Values&&... values) {
        auto state = std::make_shared<State>(std::forward<Values>(values)...);
        kept_.push_back(state);
        return *state;
    }

    bool isWindows() const { return platform == Platform::Windows; }
    const Image* imageAt(Address address) const;
    // As LoadLibrary and dlopen: a handle for a library that is loaded or that we stand in for, or 0.
    Address findLibrary(std::string_view path) const;
    Address findIn(Address library, const std::string& name);

    // Where the library takes itself to run.
    std::string folder() const { return isWindows() ? "C:\\Half-Life" : "/Half-Life"; }

    const Platform platform;
    Machine machine;
    Heap heap;
    GameFiles files;
    std::deque<Image> images;  // The game's library is the first.
    const Address errorNumber = heap.allocate(4);
    const Address systemLibrary = heap.allocate(0x400);  // The handle of all that we stand in for.

private:
    struct Symbol {
        HostFunction function;
        Address address = 0;
    };

    std::unordered_map<std::string, Symbol> symbols_;
    std::vector<std::shared_ptr<void>> kept_;
};

// The parts between spaces and line ends.
std::vector<std::string_view> wordsOf(std::string_view text);

// As much as fits, and a zero. Gives the length of that.
uint32_t copyText(char* to, uint32_t room, std::string_view text);

}  // namespace fl::x86

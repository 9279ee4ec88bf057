// An i386 library on a machine of its own, and the calls between it and the engine.
#include "lambdavr/game/libraries/interpreted_width.h"
// The rest must follow it.
#include <algorithm>
#include <unordered_set>

#include "lambdavr/game/libraries/crash.h"
#include "lambdavr/game/libraries/loaded_library.h"
#include "lambdavr/game/libraries/original/original_library.h"

namespace fl::libraries::inline interpreted {
namespace {

struct Interpreted {
    std::string name;
    x86::OriginalLibrary library;
    x86::Machine& machine = library.machine();
    std::map<std::pair<void*, void*>, x86::Address> exposed{};  // By our function and its adapter.
    bool crashed = false;
};

// A slot has no room to say whose it is.
std::vector<Interpreted*> loaded;
Interpreted* running = nullptr;

Interpreted* ownerOf(x86::Address function) {
    for (Interpreted* one : loaded)
        if (one->machine.isCode(function)) return one;
    for (Interpreted* one : loaded)
        for (const auto& [ours, address] : one->exposed)
            if (address == function) return one;
    return nullptr;
}

}  // namespace

struct LoadedLibrary::State : Interpreted {};

LoadedLibrary::LoadedLibrary(const Path& path, const goldsrc::FileSystem& files)
    : state_(new State{{path.filename(), x86::OriginalLibrary(path, files)}}) {
    loaded.push_back(state_.get());
}

LoadedLibrary::~LoadedLibrary() {
    std::erase(loaded, state_.get());
}

void* LoadedLibrary::function(const char* name) const {
    const x86::Address address = state_->library.find(name);
    return state_->machine.isCode(address) ? x86::at(address) : nullptr;
}

const char* LoadedLibrary::nameOf(void* function) const {
    return state_->library.nameOf(x86::addressOf(function));
}

void* LoadedLibrary::rootPanel(int width, int height) const {
    return x86::at(state_->library.rootPanel(width, height));
}

// Windows has the object in a register and Linux on the stack. Giving both serves either.
int LoadedLibrary::callMethod(void* object, size_t slot) {
    const x86::Address self = x86::addressOf(object);
    const x86::Address method = x86::at<x86::Address>(x86::load(self))[slot];
    return static_cast<int>(abi::crossing::call(method, {&self, 1}, self).integer);
}

}  // namespace fl::libraries::inline interpreted

namespace fl::abi::inline interpreted::crossing {

using libraries::Interpreted;

const char* lend(const char* text) {
    static std::unordered_set<std::string_view> lent;
    auto found = lent.find(text);
    if (found == lent.end()) found = lent.insert(x86::at<const char>(x86::sharedHeap().copy(text))).first;
    return found->data();
}

x86::Address expose(void (*function)(), void (*adapter)(void (*)(), x86::Call&)) {
    Interpreted& caller = *libraries::loaded.back();
    x86::Address& address =
        caller.exposed[{reinterpret_cast<void*>(function), reinterpret_cast<void*>(adapter)}];
    if (address == 0)
        address =
            caller.machine.expose("an engine function", [=](x86::Call& call) { adapter(function, call); });
    return address;
}

x86::Machine::Returned call(x86::Address function, std::span<const uint32_t> words, x86::Address object) {
    Interpreted* callee = libraries::ownerOf(function);
    if (!callee) throw libraries::Crash(fl::format("the game has no function at {:#x}", function));
    if (callee->crashed) return {};

    Interpreted* caller = std::exchange(libraries::running, callee);
    try {
        const x86::Machine::Returned returned = callee->machine.callWith(function, words, object);
        libraries::running = caller;
        return returned;
    } catch (const std::exception& failure) {
        libraries::running = caller;
        callee->crashed = true;
        if (dynamic_cast<const libraries::Crash*>(&failure)) throw;
        throw libraries::Crash(fl::format("{} has failed: {}", callee->name, failure.what()));
    }
}

bool calleePopsResultPointer() {
    return libraries::running->library.platform() == x86::Platform::Linux;
}

// Calls nest only as deeply as a machine's stack allows, and take less here than they do there.
std::byte*& scratch() {
    static auto* top = x86::at<std::byte>(x86::sharedHeap().allocate(4 << 20));
    return top;
}

}  // namespace fl::abi::inline interpreted::crossing

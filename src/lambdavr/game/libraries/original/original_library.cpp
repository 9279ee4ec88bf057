#include "lambdavr/game/libraries/original/original_library.h"

#include <algorithm>

#include "core/base/log.h"
#include "lambdavr/game/libraries/linux/linux.h"
#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/vgui/vgui.h"
#include "lambdavr/game/libraries/windows/windows.h"

namespace fl::x86 {
namespace {

// Parts of C++ runtimes, which we run if the game brings them.
bool isCarriedRuntime(std::string_view library) {
    return std::ranges::any_of(wordsOf("libstdc++ libgcc_s libwinpthread libssp msvcp"),
                               [&](std::string_view start) { return library.starts_with(start); });
}

}  // namespace

struct OriginalLibrary::State {
    State(Image image, const goldsrc::FileSystem& files) : process(image.platform, files), vgui(process) {
        process.images.push_back(std::move(image));
    }

    void start(const Image& image, const Path& folder);
    Address resolve(const Image::Import& import);
    Address standInFor(const Image::Import& import);

    Process process;
    Vgui vgui;
    std::map<std::string, Address> lacking;
    std::unordered_map<Address, Address> names;
};

void OriginalLibrary::State::start(const Image& image, const Path& folder) {
    for (const std::string& need : image.needs) {
        if (!process.isWindows() || !isCarriedRuntime(need) || process.findLibrary(need)) continue;
        for (const Path& place : {folder, folder.parent_path()}) {
            for (const Path& file : entriesOf(place)) {
                if (equalsIgnoringCase(file.filename().string(), need) && !process.findLibrary(need))
                    start(process.images.emplace_back(loadImage(file)), folder);
            }
        }
    }

    for (const Image::Import& import : image.imports) store(import.slot, load(import.slot) + resolve(import));
    for (const Image::Range& range : image.code)
        process.machine.addCode(image.name, image.pages.address(), range.start, range.size);
    if (process.isWindows()) return startWindowsImage(process, image);
    for (const Address function : image.initialisers) process.machine.call(function, 0, 0, 0);
}

Address OriginalLibrary::State::resolve(const Image::Import& import) {
    if (isCarriedRuntime(import.library)) {
        if (const Address address = process.findIn(process.findLibrary(import.library), import.name))
            return address;
    }
    if (const Address address =
            process.find(import.name.starts_with('#') ? nameOfOrdinal(import) : import.name))
        return address;
    if (const Address address = vgui.find(import.name)) return address;
    if (import.optional) return 0;
    Address& standIn = lacking[import.library + import.name];
    if (standIn == 0) standIn = standInFor(import);
    return standIn;
}

// Most imports are never called, so a lacking one matters only then.
Address OriginalLibrary::State::standInFor(const Image::Import& import) {
    if (import.name.starts_with("_ZT")) return process.heap.allocate(256);  // A type, or a table.
    const std::string name =
        import.library.empty() ? import.name : format("{} of {}", import.name, import.library);
    const std::optional<uint32_t> popped = process.isWindows() ? guessPopped(import) : 0;
    return process.machine.expose(name, [name, popped, named = false](Call& call) mutable {
        if (!popped) fail("the game's code needs {}, which lambdavr lacks", name);
        if (!std::exchange(named, true)) logWarning("the game's code calls {}, which lambdavr lacks", name);
        call.setResult(uint64_t{0});
        call.pop(*popped);
    });
}

OriginalLibrary::OriginalLibrary(const std::filesystem::path& file, const goldsrc::FileSystem& files,
                                 std::optional<int> jumpLimit)
    : state_(std::make_unique<State>(loadImage(file), files)) {
    Process& process = state_->process;
    if (jumpLimit) process.machine.limitJumps(*jumpLimit);
    for (const auto define :
         {defineCGeneral, defineCText, defineCMath, defineCStreams, defineFileSystem, defineSdl})
        define(process);
    process.isWindows() ? setUpWindows(process) : setUpLinux(process);

    const Image& image = process.images.front();
    for (const auto& [name, address] : image.exports) {
        if (!state_->names.contains(address)) state_->names[address] = process.heap.copy(name);
    }
    process.machine.guard([&] { state_->start(image, file.parent_path()); });
}

OriginalLibrary::~OriginalLibrary() = default;

Machine& OriginalLibrary::machine() {
    return state_->process.machine;
}

Platform OriginalLibrary::platform() const {
    return state_->process.platform;
}

Address OriginalLibrary::find(std::string_view name) const {
    const auto& exports = state_->process.images.front().exports;
    if (const auto found = exports.find(name); found != exports.end()) return found->second;
    for (const std::string& start : {format("_{}@", name), format("{}@", name)}) {
        const auto found = exports.lower_bound(start);
        if (found != exports.end() && found->first.starts_with(start)) return found->second;
    }
    return 0;
}

const char* OriginalLibrary::nameOf(Address address) const {
    const auto found = state_->names.find(address);
    return found == state_->names.end() ? nullptr : at<char>(found->second);
}

Address OriginalLibrary::rootPanel(int width, int height) {
    return state_->vgui.rootPanel(width, height);
}

}  // namespace fl::x86

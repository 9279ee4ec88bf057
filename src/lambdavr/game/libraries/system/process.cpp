#include "lambdavr/game/libraries/system/process.h"

#include <algorithm>

namespace fl::x86 {

Process::Process(Platform kind, const goldsrc::FileSystem& gameFiles)
    : platform(kind), files(gameFiles, heap) {}

void Process::defineHost(std::string_view names, const HostFunction& function) {
    for (const std::string_view name : wordsOf(names)) symbols_[std::string(name)] = {function};
}

void Process::defineData(std::string_view names, Address address) {
    for (const std::string_view name : wordsOf(names)) symbols_[std::string(name)] = {{}, address};
}

void Process::defineConstant(uint32_t result, std::string_view names) {
    for (const std::string_view name : wordsOf(names)) {
        const size_t slash = name.find('/');
        const int words =
            slash == std::string_view::npos ? 0 : std::stoi(std::string(name.substr(slash + 1)));
        defineHost(name.substr(0, slash), [result, words](Call& call) {
            call.setResult(uint64_t{result});
            call.pop(4 * words);
        });
    }
}

void Process::defineFatal(std::string_view what, std::string_view names) {
    for (const std::string_view name : wordsOf(names)) {
        defineHost(name, [this, what, name](Call& call) {
            fail("the game's code {} ({}, at {})", what, name, machine.describe(call.cpu().eip));
        });
    }
}

Address Process::find(const std::string& name) {
    const auto found = symbols_.find(name);
    if (found == symbols_.end()) return 0;
    Symbol& symbol = found->second;
    if (symbol.address == 0) symbol.address = machine.expose(name, std::move(symbol.function));
    return symbol.address;
}

const Image* Process::imageAt(Address address) const {
    const auto found =
        std::ranges::find_if(images, [&](const Image& image) { return image.pages.contains(address); });
    return found == images.end() ? nullptr : &*found;
}

Address Process::findLibrary(std::string_view path) const {
    const std::string name = toLower(path.substr(path.find_last_of("/\\") + 1));
    for (const Image& image : images) {
        if (equalsIgnoringCase(image.name, name) || equalsIgnoringCase(image.name, name + ".dll"))
            return image.pages.address();
    }
    for (const std::string_view ours :
         wordsOf("kernel32 api-ms-win-core- user32 msvcr filesystem_ sdl2 libsdl2")) {
        if (name.starts_with(ours)) return systemLibrary;
    }
    return 0;
}

Address Process::findIn(Address library, const std::string& name) {
    const Image* image = imageAt(library);
    if (!image) return library == systemLibrary ? find(name) : 0;
    const auto found = image->exports.find(name);
    return found == image->exports.end() ? 0 : found->second;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    for (size_t end = 0, start = 0; (start = text.find_first_not_of(" \n", end)) != std::string_view::npos;) {
        end = text.find_first_of(" \n", start);
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

uint32_t copyText(char* to, uint32_t room, std::string_view text) {
    if (room == 0) return 0;
    const size_t length = std::min<size_t>(text.size(), room - 1);
    std::memmove(to, text.data(), length);
    to[length] = 0;
    return static_cast<uint32_t>(length);
}

}  // namespace fl::x86

#include "lambdavr/game/libraries/system/game_files.h"

#include <algorithm>
#include <cstdio>
#include <fstream>

#include <fnmatch.h>

#include "core/base/log.h"

namespace fl::x86 {
namespace {

constexpr size_t kMostOpen = 512;
constexpr size_t kLargestFile = 64 << 20;
constexpr size_t kHandleSize = 160;

// In place, as the confined process can neither rename nor remove.
bool save(const Path& path, std::string_view contents) {
    std::error_code ignored;  // If this fails, so does opening the file, with the better cause.
    create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (!(file << contents << std::flush))
        logWarning("cannot write {}: {}", path.string(), systemErrorText());
    return file.good();
}

}  // namespace

std::string_view OpenFile::rest() const {
    return std::string_view(contents).substr(std::min(position, contents.size()));
}

uint32_t OpenFile::read(void* to, size_t size) {
    const size_t count = rest().copy(static_cast<char*>(to), size);
    position += count;
    passedEnd = count < size;
    return static_cast<uint32_t>(count);
}

uint32_t OpenFile::write(std::string_view bytes) {
    if (!writable || position + bytes.size() > kLargestFile) return 0;
    contents.resize(std::max(contents.size(), position + bytes.size()));
    position += bytes.copy(&contents[position], bytes.size());
    changed = true;
    return static_cast<uint32_t>(bytes.size());
}

char* OpenFile::readLine(char* line, int room) {
    if (room < 1) return nullptr;
    const size_t length = std::min<size_t>(rest().find('\n'), room) + 1;
    const uint32_t count = read(line, std::min<size_t>(length, room - 1));
    if (count == 0) return nullptr;
    line[count] = 0;
    return line;
}

bool OpenFile::seek(int64_t offset, int origin) {
    const uint64_t target = offset + (origin == SEEK_CUR   ? position
                                      : origin == SEEK_END ? contents.size()
                                                           : 0);
    if (target > goldsrc::kMaxFileBytes) return false;
    position = target;
    passedEnd = false;
    return true;
}

std::string GameFiles::nameOf(std::string_view path) const {
    if (std::string name = goldsrc::canonicalName(path); files_.exists(name)) return name;
    std::string whole = format("/{}/", toLower(path));
    std::ranges::replace(whole, '\\', '/');
    std::vector<std::string> starts{files_.writableFolder().string()};
    for (const Path& folder : files_.folders()) starts.push_back(folder.string());
    starts.insert(starts.end(), {"/" + files_.game().folder, "/valve"});
    for (const std::string& start : starts) {
        const size_t found = whole.find(toLower(start) + "/");
        if (found != std::string::npos) return goldsrc::canonicalName(whole.substr(found + start.size() + 1));
    }
    return goldsrc::canonicalName(path);
}

bool GameFiles::exists(std::string_view path) const {
    const std::string name = nameOf(path);
    return unsaved_.contains(name) || files_.exists(name);
}

bool GameFiles::isFolder(std::string_view path) const {
    const std::string name = nameOf(path);
    return !files_.list(name, "").empty();
}

std::optional<uint32_t> GameFiles::sizeOf(std::string_view path) const {
    const auto contents = read(nameOf(path));
    if (!contents) return std::nullopt;
    return static_cast<uint32_t>(contents->size());
}

int64_t GameFiles::timeOf(std::string_view path) const {
    return files_.modifiedTime(nameOf(path)).value_or(0);
}

std::vector<std::string> GameFiles::matching(std::string_view pattern) const {
    const size_t split = pattern.find_last_of("/\\") + 1;
    const std::string wanted = pattern.ends_with("*.*") ? "*" : toLower(pattern.substr(split));
    std::vector<std::string> found;
    for (const std::string& name : files_.list(nameOf(pattern.substr(0, split)), "")) {
        std::string own = name.substr(name.rfind('/') + 1);
        if (fnmatch(wanted.c_str(), own.c_str(), 0) == 0) found.push_back(std::move(own));
    }
    return found;
}

std::optional<std::string> GameFiles::read(const std::string& name) const {
    if (const auto kept = unsaved_.find(name); kept != unsaved_.end()) return kept->second;
    const std::optional<Bytes> bytes = files_.readIfPresent(name);
    if (!bytes) return std::nullopt;
    return std::string(asText(*bytes));
}

Address GameFiles::open(std::string_view path, Mode mode) {
    OpenFile file{.name = nameOf(path), .writable = mode.write, .changed = mode.truncate};
    if (file.name.empty() || open_.size() == kMostOpen) return 0;
    std::optional<std::string> contents = read(file.name);
    if (!contents && !mode.create) return 0;
    if (contents && !mode.truncate) file.contents = std::move(*contents);
    if (mode.dropReturns) std::erase(file.contents, '\r');
    if (mode.append) file.position = file.contents.size();
    const Address handle = heap_.allocate(kHandleSize);
    open_[handle] = std::move(file);
    return handle;
}

Address GameFiles::open(std::string_view path, std::string_view letters, bool textDropsReturns) {
    const auto has = [&](char letter) { return letters.find(letter) != std::string_view::npos; };
    return open(path, {.write = !has('r') || has('+'),
                       .create = !has('r'),
                       .truncate = has('w'),
                       .append = has('a'),
                       .dropReturns = textDropsReturns && !has('b')});
}

OpenFile* GameFiles::find(Address handle) {
    const auto found = open_.find(handle);
    return found == open_.end() ? nullptr : &found->second;
}

bool GameFiles::close(Address handle) {
    auto node = open_.extract(handle);
    if (!node) return false;
    heap_.release(handle);
    OpenFile& file = node.mapped();
    if (!file.changed) return true;
    // Node graphs take long to make. All else that a library writes lasts only while it is loaded.
    if (file.name.starts_with(goldsrc::FileSystem::kGraphFolder) &&
        save(files_.scratchFolder() / file.name, file.contents))
        return true;
    unsaved_[file.name] = std::move(file.contents);
    return true;
}

uint32_t GameFiles::write(Address handle, std::string_view bytes) {
    if (OpenFile* file = find(handle)) return file->write(bytes);
    for (const char letter : bytes) {
        if (letter == '\n' || line_.size() > 1000) logInfo("{}", std::exchange(line_, {}));
        if (static_cast<unsigned char>(letter) >= ' ') line_ += letter;
    }
    return static_cast<uint32_t>(bytes.size());
}

}  // namespace fl::x86

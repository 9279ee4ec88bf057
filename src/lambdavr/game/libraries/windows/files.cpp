#include "lambdavr/game/libraries/windows/parts.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kFileNotFound = 2, kBadHandle = 6, kNoMoreFiles = 18, kNegativeSeek = 131;
constexpr uint32_t kFolder = 0x10, kPlainFile = 0x80, kConsole = 0x10;
constexpr uint32_t kAnyWriting = 0x50000006;

enum Disposition { kCreateNew = 1, kCreateAlways, kOpenExisting, kOpenAlways, kTruncateExisting };

// How the structures about files start.
struct Description {
    uint32_t attributes;
    std::array<std::array<uint32_t, 2>, 3> times;
};

Description describe(const GameFiles& files, const std::string& path) {
    const auto time = std::bit_cast<std::array<uint32_t, 2>>(fileTime(files.timeOf(path)));
    return {files.exists(path)     ? kPlainFile
            : files.isFolder(path) ? kFolder
                                   : UINT32_MAX,
            {time, time, time}};
}

bool storeDescription(const GameFiles& files, const std::string& path, Address to) {
    const Description description = describe(files, path);
    store(to, description);
    store(to + sizeof description, std::array{0U, files.sizeOf(path).value_or(0)});
    return description.attributes != UINT32_MAX;
}

// Gives the new position, or -1.
int64_t seek(Process& process, Address handle, int64_t offset, int origin) {
    OpenFile* file = process.files.find(handle);
    if (file && file->seek(offset, origin))
        return failWith(process, 0) + static_cast<int64_t>(file->position);
    failWith(process, file ? kNegativeSeek : kBadHandle);
    return -1;
}

void defineOpenFiles(Process& process) {
    GameFiles& files = process.files;
    process.defineStdcall("CloseHandle", [&files](Address handle) {
        files.close(handle);
        return 1;
    });
    process.defineStdcall("GetFileType", [&files](Address handle) { return files.find(handle) ? 1 : 2; });
    process.defineStdcall("ReadFile",
                          [&files](Address handle, void* to, uint32_t size, Address count, Address) {
                              OpenFile* file = files.find(handle);
                              store(count, file ? file->read(to, size) : 0);
                              return 1;
                          });
    process.defineStdcall("WriteFile",
                          [&files](Address handle, const char* from, uint32_t size, Address count, Address) {
                              const uint32_t written = files.write(handle, {from, size});
                              if (count) store(count, written);
                              return written == size;
                          });
    process.defineStdcall(
        "SetFilePointer", [&process](Address handle, int32_t low, Address high, int origin) {
            const int64_t offset = high ? std::bit_cast<int64_t>(std::array{low, load<int32_t>(high)}) : low;
            const int64_t position = seek(process, handle, offset, origin);
            if (high && position >= 0) store(high, 0);
            return static_cast<uint32_t>(position);
        });
    process.defineStdcall("SetFilePointerEx",
                          [&process](Address handle, int64_t offset, Address to, int origin) {
                              const int64_t position = seek(process, handle, offset, origin);
                              if (to && position >= 0) store(to, position);
                              return position >= 0;
                          });
    process.defineStdcall("SetEndOfFile", [&files](Address handle) {
        OpenFile* file = files.find(handle);
        if (!file || !file->writable) return false;
        file->contents.resize(file->position);
        return file->changed = true;
    });
    const auto sizeOf = [&files](Address handle) {
        const OpenFile* file = files.find(handle);
        return file ? static_cast<uint32_t>(file->contents.size()) : 0;
    };
    process.defineStdcall("GetFileSize", [sizeOf](Address handle, Address high) {
        if (high) store(high, 0);
        return sizeOf(handle);
    });
    process.defineStdcall("GetFileSizeEx", [sizeOf](Address handle, Address to) {
        store(to, uint64_t{sizeOf(handle)});
        return 1;
    });
    process.defineStdcall("GetFileInformationByHandle", [&files, sizeOf](Address handle, Address to) {
        const OpenFile* file = files.find(handle);
        if (!file) return false;
        store(to, Description{kPlainFile, describe(files, file->name).times});
        store(to + sizeof(Description), std::array{0U, 0U, sizeOf(handle), 1U, 0U, handle});
        return true;
    });
}

template <typename Letter>
void defineSearch(Process& process, auto named, std::map<Address, std::vector<std::string>>& searches) {
    const auto next = [&process, &searches](Address search, Address to) {
        const auto found = searches.find(search);
        if (found == searches.end() || found->second.empty()) return failWith(process, kNoMoreFiles);
        const std::string& path = found->second.back();
        storeDescription(process.files, path, to);
        writeText<Letter>(to + 44, 260, path.substr(path.find_last_of("/\\") + 1));
        found->second.pop_back();
        return 1U;
    };
    const auto first = [&process, &searches, next](Address name, Address to) {
        const std::string pattern = readText<Letter>(name),
                          folder = pattern.substr(0, pattern.find_last_of("/\\") + 1);
        const std::vector<std::string> names = process.files.matching(pattern);
        if (names.empty()) return failWith(process, kFileNotFound, kInvalidHandle);
        const Address search = process.heap.allocate(4);
        for (auto own = names.rbegin(); own != names.rend(); ++own) searches[search].push_back(folder + *own);
        next(search, to);
        return search;
    };
    process.defineStdcall(named("FindNextFile"), next);
    process.defineStdcall(named("FindFirstFile"), first);
    process.defineStdcall(named("FindFirstFileEx"), [first](Address name, int, Address to, int, Address,
                                                            uint32_t) { return first(name, to); });
}

template <typename Letter>
void defineByName(Process& process, auto named) {
    process.defineStdcall(named("CreateFile"), [&process](Address name, uint32_t access, uint32_t, Address,
                                                          int how, uint32_t, Address) {
        const Address handle = process.files.open(readText<Letter>(name),
                                                  {.write = (access & kAnyWriting) != 0,
                                                   .create = how != kOpenExisting && how != kTruncateExisting,
                                                   .truncate = how != kOpenExisting && how != kOpenAlways});
        return handle ? failWith(process, 0, handle) : failWith(process, kFileNotFound, kInvalidHandle);
    });
    process.defineStdcall(named("GetFileAttributes"), [&process](Address name) {
        return failWith(process, kFileNotFound, describe(process.files, readText<Letter>(name)).attributes);
    });
    process.defineStdcall(named("GetFileAttributesEx"), [&process](Address name, int, Address to) {
        return failWith(process, kFileNotFound, storeDescription(process.files, readText<Letter>(name), to));
    });
    process.defineStdcall(named("GetCurrentDirectory"), [&process](uint32_t room, Address to) {
        return writeText<Letter>(to, room, process.folder());
    });
    process.defineStdcall(
        named("GetFullPathName"), [&process](Address name, uint32_t room, Address to, Address lastPart) {
            const std::string path = readText<Letter>(name);
            if (lastPart) store(lastPart, 0);
            return writeText<Letter>(to, room, path.find(':') == 1 ? path : process.folder() + "\\" + path);
        });
}

}  // namespace

void defineWindowsFiles(Process& process) {
    defineOpenFiles(process);
    auto& searches = process.keep<std::map<Address, std::vector<std::string>>>();
    forBothWidths([&]<typename Letter>(Letter, auto named) {
        defineByName<Letter>(process, named);
        defineSearch<Letter>(process, named, searches);
    });
    process.defineStdcall("FindClose", [&process, &searches](Address search) {
        if (searches.erase(search)) process.heap.release(search);
        return 1;
    });
    process.defineConstant(kConsole, "GetStdHandle/1");
    process.defineConstant(3, "GetDriveTypeA/1 GetDriveTypeW/1");
    process.defineConstant(1, "SetStdHandle/2 FlushFileBuffers/1 CreateDirectoryA/2 CreateDirectoryW/2");
    process.defineConstant(
        0,
        "GetConsoleMode/2 WriteConsoleA/5 WriteConsoleW/5 ReadConsoleW/5 PeekNamedPipe/6 DeleteFileA/1 "
        "DeleteFileW/1 MoveFileA/2 MoveFileExW/3 CopyFileA/3 SetCurrentDirectoryA/1 SetCurrentDirectoryW/1 "
        "GetTempPathA/2 GetTempPathW/2 GetSystemDirectoryA/2 GetFileInformationByHandleEx/4");
}

}  // namespace fl::x86

// Valve's IFileSystem, version "VFileSystem009".
#include <cstdio>

#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/x86/format.h"

namespace fl::x86 {
namespace {

// In the order of GCC's table, each with the words of its arguments. MSVC has the two Size the other way
// round.
constexpr std::string_view kMethods = R"(
    Destroy/1 Mount/0 Unmount/0 RemoveAllSearchPaths/0 AddSearchPath/2 RemoveSearchPath/1 RemoveFile/2
    CreateDirHierarchy/2 FileExists/1 IsDirectory/1 Open/3 Close/1 Seek/3 Tell/1 Size/1 SizeByName/1
    GetFileTime/1 FileTimeToString/3 IsOk/1 Flush/1 EndOfFile/1 Read/3 Write/3 ReadLine/3 FPrintf/0
    GetReadBuffer/3 ReleaseReadBuffer/2 FindFirst/3 FindNext/1 FindIsDirectory/1 FindClose/1 GetLocalCopy/1
    GetLocalPath/3 ParseFile/3 FullPathToRelativePath/2 GetCurrentDirectory/2 PrintOpenedFiles/0
    SetWarningFunc/1 SetWarningLevel/1 LogLevelLoadStarted/1 LogLevelLoadFinished/1 HintResourceNeed/2
    PauseResourcePreloading/0 ResumeResourcePreloading/0 SetVBuf/4 GetInterfaceVersion/2
    IsFileImmediatelyAvailable/1 WaitForResources/1 GetWaitForResourcesProgress/3 CancelWaitForResources/1
    IsAppReadyForOfflinePlay/1 AddPackFile/2 OpenFromCacheForRead/3 AddSearchPathNoWrite/2
    GetFileModificationTime/1)";

// Each takes the arguments after the object.
using Methods = std::map<std::string_view, HostFunction>;

void addOpenFiles(Methods& methods, GameFiles& files) {
    methods["Open"] = methods["OpenFromCacheForRead"] =
        adapt([&files](const char* name, const char* mode) { return files.open(name, mode); });
    methods["Close"] = adapt([&files](Address handle) { files.close(handle); });
    methods["IsOk"] = adapt([&files](Address handle) { return files.find(handle) != nullptr; });
    methods["Seek"] = adapt([&files](Address handle, int offset, int origin) {
        if (OpenFile* file = files.find(handle)) file->seek(offset, origin);
    });
    methods["Tell"] = adapt([&files](Address handle) {
        const OpenFile* file = files.find(handle);
        return file ? static_cast<uint32_t>(file->position) : 0;
    });
    methods["Size"] = adapt([&files](Address handle) {
        const OpenFile* file = files.find(handle);
        return file ? static_cast<uint32_t>(file->contents.size()) : 0;
    });
    methods["EndOfFile"] = adapt([&files](Address handle) {
        const OpenFile* file = files.find(handle);
        return !file || file->rest().empty();
    });
    methods["Read"] = adapt([&files](void* to, uint32_t size, Address handle) {
        OpenFile* file = files.find(handle);
        return file ? file->read(to, size) : 0;
    });
    methods["ReadLine"] = adapt([&files](char* line, int room, Address handle) {
        OpenFile* file = files.find(handle);
        return file ? file->readLine(line, room) : nullptr;
    });
    methods["Write"] = adapt([&files](const char* from, uint32_t size, Address handle) {
        return files.write(handle, {from, size});
    });
    methods["FPrintf"] = adapt([&files](Address handle, const char* pattern, Call& rest) {
        return files.write(handle, formatText(pattern, rest));
    });
}

void addNames(Methods& methods, Process& process) {
    GameFiles& files = process.files;
    methods["FileExists"] = methods["IsFileImmediatelyAvailable"] =
        adapt([&files](const char* name) { return files.exists(name); });
    methods["IsDirectory"] = adapt([&files](const char* name) { return files.isFolder(name); });
    methods["SizeByName"] =
        adapt([&files](const char* name) { return files.sizeOf(name).value_or(UINT32_MAX); });
    methods["GetFileTime"] = methods["GetFileModificationTime"] =
        adapt([&files](const char* name) { return static_cast<int32_t>(files.timeOf(name)); });
    methods["GetLocalPath"] = adapt([&files](const char* name, char* to, uint32_t room) -> char* {
        if (!files.exists(name)) return nullptr;
        copyText(to, room, files.system().game().folder + "/" + files.nameOf(name));
        return to;
    });
    methods["GetCurrentDirectory"] =
        adapt([&process](char* to, uint32_t room) { return copyText(to, room, process.folder()) > 0; });

    // The names still to come, last first, by a handle that is also the room for the current one.
    constexpr uint32_t kRoom = 256;
    auto& searches = process.keep<std::map<Address, std::vector<std::string>>>();
    const auto next = [&searches](Address search) -> Address {
        const auto found = searches.find(search);
        if (found == searches.end() || found->second.empty()) return 0;
        copyText(at<char>(search), kRoom, found->second.back());
        found->second.pop_back();
        return search;
    };
    methods["FindNext"] = adapt(next);
    methods["FindFirst"] = adapt([&process, &searches, next](const char* pattern, Address handle) {
        const Address search = process.heap.allocate(kRoom);
        const std::vector<std::string> names = process.files.matching(pattern);
        searches[search].assign(names.rbegin(), names.rend());
        store(handle, search);
        return next(search);
    });
    methods["FindClose"] = adapt([&process, &searches](Address search) {
        if (searches.erase(search)) process.heap.release(search);
    });
}

Address makeObject(Process& process) {
    Methods methods;
    addOpenFiles(methods, process.files);
    addNames(methods, process);
    std::vector<Address> table;
    for (const std::string_view entry : wordsOf(kMethods)) {
        const std::string_view name = entry.substr(0, entry.size() - 2);
        const bool inEcx = process.isWindows() && name != "FPrintf";
        const uint32_t popped = inEcx ? 4 * (entry.back() - '0') : 0;
        table.push_back(
            process.machine.expose(format("IFileSystem::{}", name), [=, work = methods[name]](Call& call) {
                if (!inEcx) call.next();
                work ? work(call) : call.setResult(0);
                call.pop(popped);
            }));
        if (name == "SizeByName" && process.isWindows()) std::swap(table.back(), table[table.size() - 2]);
        if (name == "Destroy" && !process.isWindows())
            table.push_back(table.front());  // GCC has two destructors.
    }
    const Address object = process.heap.allocate(4 + 4 * table.size());
    store(object, object + 4);
    std::memcpy(at(object + 4), table.data(), 4 * table.size());
    return object;
}

}  // namespace

void defineFileSystem(Process& process) {
    process.define("CreateInterface",
                   [&process, object = Address{0}](const char* version, Address failed) mutable {
                       const bool known = std::string_view(version) == "VFileSystem009";
                       if (failed) store(failed, int{!known});
                       if (known && object == 0) object = makeObject(process);
                       return known ? object : 0;
                   });
}

}  // namespace fl::x86

#include "lambdavr/game/libraries/windows/windows.h"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "core/base/log.h"
#include "lambdavr/game/libraries/windows/parts.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kStaticThreadData = 0x2c, kMostImages = 64;
constexpr uint32_t kModuleNotFound = 126, kProcedureNotFound = 127, kVariableNotFound = 203;

void makeThreadBlock(Process& process) {
    const Address block = process.heap.allocate(kThreadSlots + 4 * 1088);
    const Pages& stack = process.machine.stack();
    store(block, std::array{UINT32_MAX, stack.address() + stack.size(), stack.address()});
    store(block + 0x18, block);
    store(block + 0x20, std::array{4, 8});  // The process's number, and the thread's.
    store(block + kStaticThreadData, process.heap.allocate(4 * kMostImages));
    const Address environment = process.heap.allocate(0x400);
    store(environment + 0x10, process.heap.allocate(0x400));
    store(block + 0x30, environment);
    process.machine.cpu()[kSegment] = block;
}

void defineModules(Process& process) {
    forBothWidths([&]<typename Letter>(Letter, auto named) {
        const auto find = [&process](Address name) {
            const Address library =
                name ? process.findLibrary(readText<Letter>(name)) : process.systemLibrary;
            return library ? library : failWith(process, kModuleNotFound);
        };
        process.defineStdcall(named("GetModuleHandle") + " " + named("LoadLibrary"), find);
        process.defineStdcall(named("LoadLibraryEx"),
                              [find](Address name, uint32_t, uint32_t) { return find(name); });
        process.defineStdcall(named("GetModuleHandleEx"),
                              [&process, find](uint32_t flags, Address name, Address to) {
                                  const Image* image = process.imageAt(name);
                                  const bool byAddress = flags & 4;
                                  store(to, !byAddress ? find(name) : image ? image->pages.address() : 0);
                                  return load(to) != 0;
                              });
        process.defineStdcall(named("GetModuleFileName"), [&process](Address module, Address to,
                                                                     uint32_t room) {
            const Image* image = process.imageAt(module);
            const std::string path =
                image ? format("{}\\dlls\\{}", process.files.system().game().folder, image->name) : "hl.exe";
            return std::min(room, writeText<Letter>(to, room, process.folder() + "\\" + path));
        });
        const Address commandLine = process.heap.allocate(16);
        writeText<Letter>(commandLine, 8, "hl.exe");
        process.defineConstant(commandLine, named("GetCommandLine"));
        process.defineStdcall(named("GetStartupInfo"),
                              [](Address to) { store(to, std::array<uint32_t, 17>{68}); });
        process.defineStdcall(named("GetEnvironmentVariable"), [&process](Address, Address, uint32_t) {
            return failWith(process, kVariableNotFound);
        });
        // Windows XP, with the shortest form of the structure.
        process.defineStdcall(named("GetVersionEx"), [](Address to) {
            store(to + 4, std::array{5, 1, 2600, 2, 0});
            return 1;
        });
        process.defineStdcall(named("MessageBox"), [](Address, Address text, Address, uint32_t kind) {
            logWarning("The game says: {}", readText<Letter>(text));
            const bool canIgnore = (kind & 15) == 2;  // As a failed assertion asks.
            return canIgnore ? 5 : 1;
        });
    });
    process.defineStdcall("GetProcAddress", [&process](Address library, Address name) {
        const Address function = name > 0xffff ? process.findIn(library, readText<char>(name)) : 0;
        return function ? function : failWith(process, kProcedureNotFound);
    });
    process.defineConstant(process.heap.allocate(4),
                           "GetEnvironmentStrings GetEnvironmentStringsA GetEnvironmentStringsW");
    process.defineConstant(0x0a280105, "GetVersion");
}

int64_t ticksOf10Mhz() {
    return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(100);
}

void storeSystemTime(Address to, time_t seconds) {
    tm parts{};
    gmtime_r(&seconds, &parts);
    for (const int value : {parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_wday, parts.tm_mday,
                            parts.tm_hour, parts.tm_min, parts.tm_sec, 0}) {
        store(to, static_cast<uint16_t>(value));
        to += 2;
    }
}

// Its time zone is UTC.
void defineTime(Process& process) {
    process.defineStdcall("GetTickCount GetTickCount64 timeGetTime", [] { return ticksOf10Mhz() / 10'000; });
    process.defineStdcall("QueryPerformanceCounter", [](Address to) {
        store(to, ticksOf10Mhz());
        return 1;
    });
    process.defineStdcall("QueryPerformanceFrequency", [](Address to) {
        store(to, int64_t{10'000'000});
        return 1;
    });
    process.defineStdcall("GetSystemTimeAsFileTime GetSystemTimePreciseAsFileTime",
                          [](Address to) { store(to, fileTime(std::time(nullptr))); });
    process.defineStdcall("GetSystemTime GetLocalTime",
                          [](Address to) { storeSystemTime(to, std::time(nullptr)); });
    process.defineStdcall("FileTimeToSystemTime", [](Address from, Address to) {
        storeSystemTime(to, static_cast<time_t>((load<uint64_t>(from) - fileTime(0)) / 10'000'000));
        return 1;
    });
    process.defineStdcall("FileTimeToLocalFileTime", [](Address from, Address to) {
        store(to, load<uint64_t>(from));
        return 1;
    });
    process.defineStdcall("SystemTimeToTzSpecificLocalTime", [](Address, Address from, Address to) {
        store(to, load<Xmm>(from));
        return 1;
    });
    process.defineStdcall("GetTimeZoneInformation", [](Address to) {
        store(to, std::array<char, 172>{});
        return 0;
    });
}

// There is no window, mouse, joystick, registry or network.
void defineDevices(Process& process) {
    process.defineStdcall("GetCursorPos", [](Address to) {
        store(to, std::array{0, 0});
        return 1;
    });
    process.defineConstant(1, "SetCursorPos/2 ClipCursor/1 ShowWindow/2 SetWindowTextA/2 ReleaseCapture");
    process.defineConstant(
        0,
        "SystemParametersInfoA/4 SystemParametersInfoW/4 GetActiveWindow GetForegroundWindow GetFocus "
        "GetLastActivePopup/1 GetProcessWindowStation GetUserObjectInformationA/5 "
        "GetUserObjectInformationW/5 "
        "FindWindowA/2 ShowCursor/1 SetCapture/1 GetAsyncKeyState/1 GetKeyState/1 GetSystemMetrics/1 "
        "OpenClipboard/1 ShellExecuteA/6 joyGetNumDevs timeBeginPeriod/1 timeEndPeriod/1 PlaySoundA/3 "
        "RegCloseKey/1 CoInitialize/1 CoUninitialize WSACleanup gethostbyname/1 closesocket/1");
    process.defineConstant(
        2,
        "joyGetPosEx/2 joyGetDevCapsA/3 mciSendStringA/4 mciSendCommandA/4 mixerOpen/5 RegOpenKeyA/3 "
        "RegOpenKeyExA/5 RegOpenKeyExW/5 RegCreateKeyExA/9 RegQueryValueExA/6 RegSetValueExA/6");
    process.defineConstant(10091, "WSAStartup/2 WSAGetLastError");
    process.defineConstant(UINT32_MAX, "socket/3 gethostname/2 inet_addr/1");
    process.defineStdcall("htons ntohs", [](uint16_t value) { return __builtin_bswap16(value); });
    process.defineStdcall("htonl ntohl", [](uint32_t value) { return __builtin_bswap32(value); });
}

}  // namespace

void setUpWindows(Process& process) {
    makeThreadBlock(process);
    defineModules(process);
    defineTime(process);
    defineDevices(process);
    defineWindowsFiles(process);
    defineWindowsText(process);
    defineWindowsMemory(process);
    defineWindowsThreads(process);
    defineWindowsExceptions(process);
    defineMicrosoftRuntime(process);

    process.defineStdcall("GetLastError", [&process] { return load(threadBlock(process) + kLastError); });
    process.defineStdcall("SetLastError", [&process](uint32_t error) { failWith(process, error); });
    process.defineStdcall("EncodePointer DecodePointer SetHandleCount", [](uint32_t value) { return value; });
    // cmpxchg8b, MMX, SSE, rdtsc and SSE2.
    process.defineStdcall("IsProcessorFeaturePresent",
                          [](uint32_t feature) { return feature < 32 && (0x54c >> feature & 1); });
    process.defineStdcall("GetSystemInfo GetNativeSystemInfo", [](Address to) {
        store(to, std::array<uint32_t, 9>{0, 0x1000, 0x10000, 0x7ffeffff, 1, 1, 586, Pages::kAlignment, 6});
    });
    process.defineConstant(
        1,
        "FreeLibrary/1 DisableThreadLibraryCalls/1 FreeEnvironmentStringsA/1 FreeEnvironmentStringsW/1 "
        "SetEnvironmentVariableA/2 SetEnvironmentVariableW/2 SetConsoleCtrlHandler/2");
    process.defineConstant(
        0,
        "IsDebuggerPresent OutputDebugStringA/1 OutputDebugStringW/1 SetErrorMode/1 FormatMessageA/7 "
        "FormatMessageW/7 SetUnhandledExceptionFilter/1 UnhandledExceptionFilter/1");
    process.defineFatal("quit", "ExitProcess ExitThread");
    process.defineFatal("found a fault in itself and stopped", "TerminateProcess FatalAppExitA DebugBreak");
}

void startWindowsImage(Process& process, const Image& image) {
    if (const Image::ThreadData& data = image.threadData; data.indexSlot) {
        const Address table = load(threadBlock(process) + kStaticThreadData),
                      block = process.heap.allocate(data.size);
        uint32_t index = 0;
        while (index + 1 < kMostImages && load(table + 4 * index) != 0) ++index;
        std::memcpy(at(block), at(data.initial.start), data.initial.size);
        store(table + 4 * index, block);
        store(data.indexSlot, index);
    }
    constexpr int kProcessAttach = 1;
    bool started = true;
    for (const Address function : image.initialisers)
        started = process.machine.call<int>(function, image.pages.address(), kProcessAttach, 0) != 0;
    if (!started) fail("{} refused to start.", image.name);
}

std::string nameOfOrdinal(const Image::Import& import) {
    static const std::map<std::string_view, std::string> winsock{
        {"#3", "closesocket"},    {"#8", "htonl"},        {"#9", "htons"},
        {"#14", "ntohl"},         {"#15", "ntohs"},       {"#23", "socket"},
        {"#52", "gethostbyname"}, {"#57", "gethostname"}, {"#111", "WSAGetLastError"},
        {"#115", "WSAStartup"},   {"#116", "WSACleanup"}};
    const auto found = winsock.find(import.name);
    return found != winsock.end() && import.library.starts_with("ws") ? found->second : "";
}

std::optional<uint32_t> guessPopped(const Image::Import& import) {
    const std::string& name = import.name;
    if (name.starts_with('?') || name.starts_with('#')) return std::nullopt;
    if (const size_t mark = name.rfind('@'); mark != std::string::npos)
        return std::strtoul(&name[mark + 1], nullptr, 10) % 256;
    // Some clients touch OpenGL only for a shadow or for fog, and do well without. These are by their words.
    constexpr std::array kOpenGl{
        "glEnd glPushMatrix glPopMatrix glPopAttrib glLoadIdentity glGetError glFlush glFinish",
        "glBegin glEnable glDisable glIsEnabled glDepthMask glDepthFunc glShadeModel glCullFace glMatrixMode "
        "glPushAttrib glLineWidth glClear glClearStencil glStencilMask glVertex3fv glColor3fv glColor4fv "
        "glNormal3fv",
        "glBlendFunc glAlphaFunc glBindTexture glFogf glFogi glFogfv glHint glPolygonOffset glPolygonMode "
        "glTexCoord2f glVertex2f",
        "glVertex3f glColor3f glTexEnvf glTexEnvi glTexParameterf glTexParameteri glStencilFunc glStencilOp "
        "glTranslatef glScalef",
        "glColor4f glColor4ub glColorMask glClearColor glDepthRange glRotatef glViewport"};
    for (uint32_t words = 0; words < kOpenGl.size(); ++words) {
        if (std::ranges::count(wordsOf(kOpenGl[words]), name) > 0) return 4 * words;
    }
    for (const std::string_view cdecl : wordsOf("sdl2 steam_api discord")) {
        if (import.library.starts_with(cdecl)) return 0;
    }
    return std::nullopt;
}

}  // namespace fl::x86

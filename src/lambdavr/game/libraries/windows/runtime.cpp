// What msvcrt.dll and its successors have beyond the C standard.
#include <algorithm>
#include <cctype>
#include <charconv>

#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/windows/parts.h"
#include "lambdavr/game/libraries/x86/format.h"

namespace fl::x86 {
namespace {

void defineStartUp(Process& process) {
    const auto initialise = [&process](Address first, Address end, bool checked) {
        for (; first < end; first += 4) {
            const int result = load(first) ? process.machine.call<int>(load(first)) : 0;
            if (checked && result != 0) return result;
        }
        return 0;
    };
    process.define("_initterm", [=](Address first, Address end) { initialise(first, end, false); });
    process.define("_initterm_e", [=](Address first, Address end) { return initialise(first, end, true); });
    // A library's code never runs as it is unloaded, so what it registers for then is not kept.
    process.define("_onexit __dllonexit _encode_pointer _decode_pointer",
                   [](Address function) { return function; });
    process.defineConstant(
        0,
        "_initialize_onexit_table _register_onexit_function _execute_onexit_table _crt_atexit _cexit "
        "_configure_narrow_argv _initialize_narrow_environment _seh_filter_dll __CppXcptFilter _encoded_null "
        "__std_type_info_destroy_list __clean_type_info_names_internal _crt_debugger_hook _lock _unlock "
        "_lock_file _unlock_file _callnewh __setusermatherr ___lc_codepage_func _CrtDbgReport _CrtDbgReportW "
        "_except1 _controlfp _controlfp_s _control87 ??0_Lockit@std@@QAE@H@Z/1 ??1_Lockit@std@@QAE@XZ "
        "?_Orphan_all@_Container_base0@std@@QAEXXZ ??0Init@ios_base@std@@QAE@XZ ??0_Winit@std@@QAE@XZ");
    process.defineData("_adjust_fdiv _iob ??_7type_info@@6B@", process.heap.allocate(96));
    process.defineConstant(process.find("_iob"), "__iob_func __p__iob __acrt_iob_func");
    process.defineFatal(
        "found a fault in itself and stopped",
        "_amsg_exit _assert _wassert _purecall terminate ?terminate@@YAXXZ __std_terminate _invoke_watson "
        "_invalid_parameter _invalid_parameter_noinfo _invalid_parameter_noinfo_noreturn "
        "?_Xlength_error@std@@YAXPBD@Z ?_Xout_of_range@std@@YAXPBD@Z ?_Xinvalid_argument@std@@YAXPBD@Z "
        "?_Xbad_alloc@std@@YAXXZ ?_Xbad_function_call@std@@YAXXZ");
}

// The Universal C Runtime has one function for each family, with options and a locale.
void defineUniversal(Process& process) {
    process.define("__stdio_common_vsprintf __stdio_common_vsprintf_s",
                   [](uint64_t options, char* to, uint32_t room, const char* pattern, Address, Address list) {
                       const int length = printInto(to, room, pattern, Arguments(list));
                       const bool standard = options & 2;
                       return standard || !to || static_cast<uint32_t>(length) < room ? length : -1;
                   });
    process.define("__stdio_common_vsnprintf_s", [](uint64_t, char* to, uint32_t room, uint32_t most,
                                                    const char* pattern, Address, Address list) {
        if (most < room) room = most + 1;
        const int length = printInto(to, room, pattern, Arguments(list));
        return static_cast<uint32_t>(length) < room ? length : -1;
    });
    process.define("__stdio_common_vfprintf __stdio_common_vfprintf_s",
                   [&process](uint64_t, Address stream, const char* pattern, Address, Address list) {
                       Arguments arguments(list);
                       return process.files.write(stream, formatText(pattern, arguments));
                   });
    process.define("__stdio_common_vsscanf", [](uint64_t options, const char* text, uint32_t,
                                                const char* pattern, Address, Address list) {
        Arguments arguments(list);
        return scanText(text, pattern, arguments, options & 1).fields;
    });
    process.define("__stdio_common_vfscanf",
                   [&process](uint64_t, Address stream, const char* pattern, Address, Address list) {
                       return scanFile(process.files.find(stream), pattern, Arguments(list));
                   });
    // A std::exception's message, and whether it owns that.
    process.define("__std_exception_copy", [&process](Address from, Address to) {
        store(to, std::array{load(from) ? process.heap.copy(at<char>(load(from))) : 0, 1U});
    });
    process.define("__std_exception_destroy", [&process](Address data) {
        if (load<uint8_t>(data + 4)) process.heap.release(load(data));
    });
    process.define("__std_type_info_compare",
                   [](const char* a, const char* b) { return std::strcmp(a + 5, b + 5); });
    process.define("__std_type_info_name", [](const char* data) { return data + 5; });
}

template <int (*Change)(int)>
char* changeCase(char* text) {
    for (char* letter = text; *letter != 0; ++letter) *letter = static_cast<char>(Change(*letter & 0xff));
    return text;
}

void defineText(Process& process) {
    process.define("_strlwr", changeCase<tolower>);
    process.define("_strupr", changeCase<toupper>);
    process.define("_itoa _ltoa", [](int32_t value, char* to, int base) {
        const int64_t number = base == 10 ? int64_t{value} : int64_t{static_cast<uint32_t>(value)};
        *std::to_chars(to, to + 33, number, std::clamp(base, 2, 36)).ptr = 0;
        return to;
    });
    process.define("strcpy_s", [](char* to, uint32_t room, const char* from) {
        copyText(to, room, from);
        return 0;
    });
    process.define("strncpy_s", [](char* to, uint32_t room, const char* from, uint32_t most) {
        copyText(to, room, {from, strnlen(from, most)});
        return 0;
    });
    process.define("strcat_s", [](char* to, uint32_t room, const char* from) {
        const auto length = static_cast<uint32_t>(strnlen(to, room));
        copyText(to + length, room - length, from);
        return 0;
    });
    process.define("memcpy_s memmove_s", [](char* to, uint32_t room, const char* from, uint32_t size) {
        if (size != 0) std::memmove(to, from, std::min(room, size));
        return 0;
    });
    process.define("wcslen",
                   [](Address text) { return static_cast<uint32_t>(readText<char16_t>(text).size()); });

    const Address classes = process.heap.allocate(2 * 384) + 2 * 128;
    for (int letter = 0; letter < 128; ++letter) store(classes + 2 * letter, letterClasses(letter));
    const Address variables = process.heap.allocate(64);
    store(variables,
          std::array{classes, 1U, process.heap.copy("."), process.heap.copy(""), process.heap.copy("")});
    process.defineData("_pctype", variables);
    process.defineData("__mb_cur_max", variables + 4);
    process.defineConstant(variables + 4, "__p___mb_cur_max");
    process.defineConstant(1, "___mb_cur_max_func");
    process.defineConstant(variables + 8, "localeconv");
    process.defineConstant(classes, "__pctype_func");
    process.define("_isctype", [](int letter, uint32_t mask) { return letterClasses(letter) & mask; });
}

}  // namespace

void defineMicrosoftRuntime(Process& process) {
    defineStartUp(process);
    defineUniversal(process);
    defineText(process);
    uint32_t& seed = process.keep<uint32_t>(1);
    process.define("srand", [&seed](uint32_t value) { seed = value; });
    process.define("rand", [&seed] {
        seed = seed * 214013 + 2531011;
        return seed >> 16 & 0x7fff;
    });
    process.define("_stat64i32", [&process](const char* path, Address to) {
        const std::optional<uint32_t> size = process.files.sizeOf(path);
        if (!size) return -1;
        const int64_t time = process.files.timeOf(path);
        store(to, std::array<uint32_t, 6>{0, 0x81b6'0000, 1, 0, 0, *size});
        store(to + 24, std::array{time, time, time});
        return 0;
    });
}

}  // namespace fl::x86

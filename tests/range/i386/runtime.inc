// What range's i386 libraries need beyond the C runtimes of Half-Life's time. It follows the game's own code.
#include <charconv>
#include <cstdio>
#include <cstdlib>

std::from_chars_result std::from_chars(const char* first, const char*, float& value, chars_format) noexcept {
    char* end = nullptr;
    value = static_cast<float>(std::strtod(first, &end));
    return {end, {}};
}

std::to_chars_result std::to_chars(char* first, char* last, float value) noexcept {
    return {first + std::snprintf(first, last - first, "%.9g", value), {}};
}

#ifdef _WIN32
void std::__throw_bad_alloc() { std::abort(); }
void std::__throw_length_error(const char*) { std::abort(); }
void std::__throw_out_of_range_fmt(const char*, ...) { std::abort(); }
void* operator new(size_t size) { return std::malloc(size); }
void operator delete(void* block, size_t) noexcept { std::free(block); }

// The linker puts the static constructors between these two.
using Constructor = void (*)();
[[gnu::section(".CRT$XCA")]] extern const Constructor firstConstructor = nullptr;
[[gnu::section(".CRT$XCZ")]] extern const Constructor lastConstructor = nullptr;

extern "C" {
void _initterm(const Constructor* first, const Constructor* last);

int _fltused = 0;
void* typeInfoMethods[1] asm("??_7type_info@@6B@");

int atexit(void (*)()) noexcept { return 0; }
float fminf(float a, float b) noexcept { return a < b || b != b ? a : b; }

[[gnu::stdcall]] int startLibrary(void*, int reason, void*) {
    if (reason == 1) _initterm(&firstConstructor, &lastConstructor);
    return 1;
}
}
#endif

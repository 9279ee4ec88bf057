// What Microsoft's start-up library would bring.
using Initialiser = void (*)();

[[gnu::section(".CRT$XCA")]] extern const Initialiser firstInitialiser = nullptr;
[[gnu::section(".CRT$XCZ")]] extern const Initialiser lastInitialiser = nullptr;
[[gnu::section(".tls")]] char threadDataStart = 0;
[[gnu::section(".tls$ZZZ")]] char threadDataEnd = 0;


extern "C" {
int _fltused, _tls_index;
extern const void* const _tls_used[6] = {&threadDataStart, &threadDataEnd, &_tls_index};
void _initterm(const Initialiser*, const Initialiser*);

int __stdcall _DllMainCRTStartup(void*, int, void*) {
    _initterm(&firstInitialiser, &lastInitialiser);
    return 1;
}
}

asm(".globl __tls_array; .set __tls_array, 0x2c;"
    ".globl \"??_7type_info@@6B@\"; \"??_7type_info@@6B@\":;"
    ".globl __CxxThrowException@8; __CxxThrowException@8: jmp __CxxThrowException");

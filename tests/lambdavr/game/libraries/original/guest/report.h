// The test libraries describe what their code did, in a text that is the same wherever it ran right.
// They include no system headers, as the Windows build has none.
#pragma once

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C"
#endif

void say(const char* pattern, ...);

EXPORTED const char* takeReport();
EXPORTED void useLanguage();
EXPORTED void useExceptions();
EXPORTED void useCLibrary();
EXPORTED void useStandardLibrary();

// For both platforms, and for the host.
#include "report.h"

using Size = decltype(sizeof 0);

extern "C" {
int vsnprintf(char*, Size, const char*, __builtin_va_list);
int sscanf(const char*, const char*, ...);
void qsort(void*, Size, Size, int (*)(const void*, const void*));
char* strtok(char*, const char*);
double strtod(const char*, char**);
double pow(double, double);
double fmod(double, double);
void* fopen(const char*, const char*);
int fprintf(void*, const char*, ...);
char* fgets(char*, int, void*);
int fclose(void*);
void exit(int);
}

namespace {

char report[1 << 16];
int length = 0;
thread_local int perThread = 40;

struct Noisy {
    explicit Noisy(int value) noexcept : number(value) { say("+%d", number); }
    Noisy(const Noisy& other) : Noisy(other.number + 100) {}
    virtual ~Noisy() { say("-%d", number); }

    int number;
};

struct Other {
    virtual ~Other() = default;

    int other = 7;
};

struct Both : Other, Noisy {
    using Noisy::Noisy;
};

struct Started {
    Started() noexcept : value(++perThread) {}

    int value;
} const started;

[[gnu::noinline]] void throwBelow(int depth) {
    const Noisy local(depth);
    if (depth == 0) throw Both(9);
    throwBelow(depth - 1);
}

[[gnu::noinline]] void throwNumber(int number) {
    throw number;
}

}  // namespace

void say(const char* pattern, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, pattern);
    length += vsnprintf(report + length, sizeof report - length, pattern, list);
    __builtin_va_end(list);
    report[length++] = ' ';
}

const char* takeReport() {
    report[length] = 0;
    length = 0;
    return report;
}

void useLanguage() {
    say("%d %d", started.value, perThread);
    Noisy* volatile part = new Both(1);
    say("%d", dynamic_cast<Other*>(part)->other);
    delete part;
    part = new Noisy(2);
    say("%d", dynamic_cast<Both*>(part) == nullptr);
    delete part;
}

void useExceptions() {
    try {
        const Noisy outer(5);
        try {
            throwBelow(2);
        } catch (int) {
            say("wrong");
        } catch (const Noisy& caught) {
            say("caught %d", caught.number);
            try {
                throwNumber(3);
            } catch (int number) {
                say("within %d", number);
            }
            throw;
        }
    } catch (const Other& caught) {
        say("again %d", caught.other);
    }
    int sum = 0;
    for (int i = 0; i < 1000; ++i) {
        try {
            throwNumber(i);
        } catch (...) {
            ++sum;
        }
    }
    say("%d", sum);
}

void useCLibrary() {
    say("[%5d|%-5s|%05.1f|%c|%#x|%lld|%.*s|%g|%%]", -42, "ab", 3.14159, 'z', 255, 1LL << 40, 2, "xyz", 1e-7);
    int number = 0, used = 0;
    float single = 0;
    char word[8] = {}, rest[8] = {};
    const int fields =
        sscanf("12 , 1.5 name=abc;", "%d , %f %[^=]=%2s%n", &number, &single, word, rest, &used);
    say("%d %d %g %s %s %d %d", fields, number, single, word, rest, used, sscanf(" ", "%d", &number));

    int numbers[] = {5, 3, 9, 1, 7, 3, 8};
    qsort(numbers, 7, sizeof(int), [](const void* a, const void* b) {
        return *static_cast<const int*>(a) - *static_cast<const int*>(b);
    });
    for (const int each : numbers) say("%d", each);
    char text[] = "2.5,7";
    const double base = strtod(strtok(text, ","), nullptr), power = strtod(strtok(nullptr, ","), nullptr);
    say("%.4f %.4f", pow(base, power), fmod(power, base));
}

EXPORTED int copyLine(const char* from, const char* to) {
    char line[64];
    void* const source = fopen(from, "r");
    if (!source || !fgets(line, sizeof line, source)) return 0;
    void* const target = fopen(to, "w");
    fprintf(target, "<%s>", line);
    return fclose(target) == 0 && fclose(source) == 0;
}

EXPORTED void throwUncaught() {
    throwNumber(1);
}

EXPORTED void quit() {
    exit(1);
}

#ifdef __i386__
extern "C" int neverHeardOf();

EXPORTED int callLacking() {
    return neverHeardOf() + neverHeardOf();
}
#endif

#ifdef _WIN32
#include "windows_start.inc"
#endif

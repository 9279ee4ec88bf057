// std::string, in the layouts from before and after GCC 5. Every change comes down to replace().
#include <algorithm>

#include "lambdavr/game/libraries/linux/linux.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kAll = UINT32_MAX;

// A pointer, the length, and then 16 bytes that hold either the text or the capacity.
struct Modern {
    static constexpr std::string_view kName = "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
                                      kSelf = "S4_", kAllocator = "RKS3_";
    static constexpr uint32_t kHeader = 0;

    static bool isInline(Address string) { return load(string) == string + 8; }
    static Address lengthAt(Address string) { return string + 4; }
    static uint32_t capacity(Address string) { return isInline(string) ? 15 : load(string + 8); }
    static bool isOwn(Address) { return true; }
    static void setCapacity(Address string, uint32_t capacity) { store(string + 8, capacity); }
    static void start(Address string, Address) { store(string, std::array{string + 8, 0U, 0U}); }
    static void release(Heap& heap, Address string) { heap.release(isInline(string) ? 0 : load(string)); }
};

// A pointer to text that has its length, capacity and count of other owners before it.
struct Shared {
    static constexpr std::string_view kName = "Ss", kSelf = "Ss", kAllocator = "RKSaIcE";
    static constexpr uint32_t kHeader = 12;

    static Address lengthAt(Address string) { return load(string) - 12; }
    static uint32_t capacity(Address string) { return load(load(string) - 8); }
    static bool isOwn(Address string) { return capacity(string) > 0 && load<int32_t>(load(string) - 4) <= 0; }
    static void setCapacity(Address string, uint32_t capacity) { store(load(string) - 8, capacity); }
    static void start(Address string, Address empty) { store(string, empty + kHeader); }
    static void release(Heap& heap, Address string) {
        if (isOwn(string)) return heap.release(lengthAt(string));
        if (capacity(string) > 0) store(load(string) - 4, load(load(string) - 4) - 1);
    }
};

template <typename Layout>
class Strings {
public:
    Strings(Process& process, Address empty) : process_(process), empty_(empty) {}

    static std::string_view text(Address string) {
        return {at<char>(load(string)), load(Layout::lengthAt(string))};
    }

    // `with` is a copy, as it may be part of the string.
    Address replace(Address string, uint32_t start, uint32_t count, const std::string& with,
                    uint32_t room = 0) const {
        const std::string_view old = text(string);
        start = std::min<uint32_t>(start, static_cast<uint32_t>(old.size()));
        const std::string tail = with + std::string(old.substr(std::min(old.size(), size_t{start} + count)));
        const auto length = static_cast<uint32_t>(start + tail.size());
        if (const uint32_t needed = std::max(length, room);
            needed > Layout::capacity(string) || !Layout::isOwn(string)) {
            const uint32_t capacity = std::max({needed, 2 * static_cast<uint32_t>(old.size()), 16U});
            const Address letters =
                process_.heap.allocate(size_t{Layout::kHeader} + capacity + 1) + Layout::kHeader;
            old.copy(at<char>(letters), start);
            Layout::release(process_.heap, string);
            store(string, letters);
            Layout::setCapacity(string, capacity);
        }
        copyText(at<char>(load(string) + start), kAll, tail);
        store(Layout::lengthAt(string), length);
        return string;
    }

    void construct(Address string, std::string_view with) const {
        Layout::start(string, empty_);
        replace(string, 0, 0, std::string(with));
    }

    // Each of `methods` is the end of a mangled name, in which $ stands for the class and # for its
    // allocator.
    template <typename Function>
    void define(std::string_view methods, Function function) const {
        std::string names;
        for (const std::string_view method : wordsOf(methods)) {
            std::string end;
            for (const char letter : method)
                end += letter == '$'   ? Layout::kSelf
                       : letter == '#' ? Layout::kAllocator
                                       : std::string_view(&letter, 1);
            names += format("_ZN{0}{1} _ZNK{0}{1} ", Layout::kName, end);
        }
        process_.define(names, function);
    }

    void defineChanges() const;
    void defineQueries() const;

private:
    Process& process_;
    Address empty_;
};

std::string repeated(uint32_t count, char letter) {
    if (count > 1 << 28) fail("the game's code asks for a text of {} letters", count);
    return std::string(count, letter);
}

std::string some(const char* letters, uint32_t count) {
    std::string copy = repeated(count, 0);
    if (letters) std::memcpy(copy.data(), letters, count);
    return copy;
}

template <typename Layout>
void Strings<Layout>::defineChanges() const {
    using Text = const char*;
    define("C1Ev C2Ev", [this](Address s) { Layout::start(s, empty_); });
    define("C1EPKc# C2EPKc#", [this](Address s, Text from) { construct(s, from); });
    define("C1EPKcj# C2EPKcj#", [this](Address s, Text from, uint32_t n) { construct(s, {from, n}); });
    define("C1ERK$ C2ERK$ C1EO$ C2EO$", [this](Address s, Address from) { construct(s, text(from)); });
    define("C1Ejc# 12_M_constructEjc",
           [this](Address s, uint32_t n, char c) { construct(s, repeated(n, c)); });
    define("C1ERK$jj", [this](Address s, Address from, uint32_t i, uint32_t n) {
        construct(s, text(from).substr(std::min<size_t>(i, text(from).size()), n));
    });
    define("6substrEjj", [this](Address s, Address from, uint32_t i, uint32_t n, Call& call) {
        construct(s, text(from).substr(std::min<size_t>(i, text(from).size()), n));
        call.pop(4);
        return s;
    });
    define("D1Ev D2Ev 10_M_disposeEv", [this](Address s) { Layout::release(process_.heap, s); });
    define("9_M_assignERK$ 6assignERK$ aSERK$ aSEO$",
           [this](Address s, Address from) { return replace(s, 0, kAll, std::string(text(from))); });
    define("6assignEPKc aSEPKc", [this](Address s, Text from) { return replace(s, 0, kAll, from); });
    define("6assignEPKcj",
           [this](Address s, Text from, uint32_t n) { return replace(s, 0, kAll, some(from, n)); });
    define("6appendERK$ pLERK$",
           [this](Address s, Address from) { return replace(s, kAll, 0, std::string(text(from))); });
    define("6appendEPKc pLEPKc", [this](Address s, Text from) { return replace(s, kAll, 0, from); });
    define("9_M_appendEPKcj 6appendEPKcj",
           [this](Address s, Text from, uint32_t n) { return replace(s, kAll, 0, some(from, n)); });
    define("6appendEjc",
           [this](Address s, uint32_t n, char c) { return replace(s, kAll, 0, repeated(n, c)); });
    define("9push_backEc pLEc", [this](Address s, char c) { return replace(s, kAll, 0, {c}); });
    define("6insertEjPKc", [this](Address s, uint32_t i, Text from) { return replace(s, i, 0, from); });
    define("6insertEjPKcj",
           [this](Address s, uint32_t i, Text from, uint32_t n) { return replace(s, i, 0, some(from, n)); });
    define("10_M_replaceEjjPKcj 7replaceEjjPKcj",
           [this](Address s, uint32_t i, uint32_t old, Text from, uint32_t n) {
               return replace(s, i, old, some(from, n));
           });
    // The headers count on this one to move the text to the heap.
    define("9_M_mutateEjjPKcj", [this](Address s, uint32_t i, uint32_t old, Text from, uint32_t n) {
        replace(s, i, old, some(from, n), 16);
    });
    define("9_M_mutateEjjj",
           [this](Address s, uint32_t i, uint32_t old, uint32_t n) { replace(s, i, old, repeated(n, 0)); });
    define("14_M_replace_auxEjjjc", [this](Address s, uint32_t i, uint32_t old, uint32_t n, char c) {
        return replace(s, i, old, repeated(n, c));
    });
    define("8_M_eraseEjj 5eraseEjj",
           [this](Address s, uint32_t i, uint32_t n) { return replace(s, i, n, ""); });
    define("5clearEv", [this](Address s) { replace(s, 0, kAll, ""); });
    define("7reserveEj", [this](Address s, uint32_t n) { replace(s, kAll, 0, "", n); });
    define("7reserveEv 12_M_leak_hardEv", [this](Address s) { replace(s, kAll, 0, ""); });
    define("6resizeEjc", [this](Address s, uint32_t n, char c) {
        replace(s, n, kAll, repeated(n - std::min(n, load(Layout::lengthAt(s))), c));
    });
    define("4swapER$", [this](Address s, Address other) {
        const std::string own(text(s));
        replace(s, 0, kAll, std::string(text(other)));
        replace(other, 0, kAll, own);
    });
}

template <typename Layout>
void Strings<Layout>::defineQueries() const {
    define("5c_strEv 4dataEv 7_M_dataEv", [](Address s) { return load(s); });
    define("4sizeEv 6lengthEv", [](Address s) { return load(Layout::lengthAt(s)); });
    define("5emptyEv", [](Address s) { return text(s).empty(); });
    define("ixEj", [](Address s, uint32_t i) { return load(s) + i; });
    define("7compareEPKc", [](Address s, const char* other) { return text(s).compare(other); });
    define("7compareERK$", [](Address s, Address other) { return text(s).compare(text(other)); });
    using View = std::string_view;
    const std::initializer_list<std::pair<const char*, size_t (*)(View, View, size_t)>> searches{
        {"4find", [](View in, View part, size_t i) { return in.find(part, i); }},
        {"5rfind", [](View in, View part, size_t i) { return in.rfind(part, i); }},
        {"13find_first_of", [](View in, View set, size_t i) { return in.find_first_of(set, i); }},
        {"12find_last_of", [](View in, View set, size_t i) { return in.find_last_of(set, i); }},
        {"17find_first_not_of", [](View in, View set, size_t i) { return in.find_first_not_of(set, i); }},
        {"16find_last_not_of", [](View in, View set, size_t i) { return in.find_last_not_of(set, i); }}};
    for (const auto& [name, function] : searches) {
        const auto search = [find = function](Address s, View what, uint32_t i) {
            return static_cast<uint32_t>(find(text(s), what, i));
        };
        define(format("{}Ecj", name), [=](Address s, char c, uint32_t i) { return search(s, {&c, 1}, i); });
        define(format("{}EPKcj", name),
               [=](Address s, const char* what, uint32_t i) { return search(s, what, i); });
        define(format("{}EPKcjj", name),
               [=](Address s, const char* what, uint32_t i, uint32_t n) { return search(s, {what, n}, i); });
    }
}

}  // namespace

void defineCppStrings(Process& process) {
    Heap& heap = process.heap;
    const Address empty = heap.allocate(16);
    const auto& modern = process.keep<Strings<Modern>>(process, empty);
    modern.defineChanges();
    modern.defineQueries();
    modern.define("9_M_createERjj", [&heap](Address, Address capacity, uint32_t old) {
        if (load(capacity) > old) store(capacity, std::max(load(capacity), 2 * old));
        return heap.allocate(size_t{load(capacity)} + 1);
    });

    const auto& shared = process.keep<Strings<Shared>>(process, empty);
    shared.defineChanges();
    shared.defineQueries();
    process.defineData("_ZNSs4_Rep20_S_empty_rep_storageE _ZNSs4_Rep11_S_terminalE", empty);
    shared.define("4_Rep10_M_destroyERKSaIcE", [&heap](Address header) { heap.release(header); });
    shared.define("12_S_constructEjc#", [&shared, scratch = heap.allocate(4)](uint32_t count, char letter) {
        shared.construct(scratch, repeated(count, letter));
        return load(scratch);
    });
    shared.define("4_Rep9_S_createEjjRKSaIcE", [&heap](uint32_t capacity) {
        const Address header = heap.allocate(size_t{Shared::kHeader} + capacity + 1);
        store(header + 4, capacity);
        return header;
    });
}

}  // namespace fl::x86

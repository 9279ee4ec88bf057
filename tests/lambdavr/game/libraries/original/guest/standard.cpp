// For Linux, and for the host.
#include <csetjmp>
#include <cstdlib>
#include <list>
#include <map>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "report.h"

namespace {

void useStrings() {
    std::string text = "short";
    const std::string copy = text;
    for (int i = 0; i < 5; ++i) text += text.substr(1, 4) + std::to_string(i);
    text.insert(2, "inserted").erase(20, 3).replace(0, 1, copy);
    text.append(text).resize(70, '.');
    text[1] = '!';
    say("%s %s %d %d", text.c_str(), copy.c_str(), static_cast<int>(text.find("hort", 9)),
        static_cast<int>(text.rfind('3')));
}

void useContainers() {
    std::map<int, int> sorted;
    std::unordered_map<std::string, int> hashed;
    std::list<int> list;
    std::srand(5);
    for (int i = 0; i < 2000; ++i) {
        const int key = std::rand() % 300;
        if (sorted.erase(key) == 0) sorted[key] = i;
        hashed[std::to_string(key)] += i;
        if (i % 200 == 0) list.insert(i % 400 ? list.begin() : list.end(), key);
    }
    for (const auto& [key, value] : sorted) say("%d:%d:%d", key, value, hashed.at(std::to_string(key)));
    for (auto entry = sorted.rbegin(); entry != sorted.rend(); ++entry) say("%d", entry->first);
    list.splice(list.begin(), list, std::next(list.begin(), 3), list.end());
    list.pop_front();
    for (const int each : list) say("%d", each);
}

void useStandardExceptions() {
    try {
        say("%d", std::vector<int>(1).at(std::rand() + 1U));
    } catch (const std::logic_error&) {
        say("out of range");
    }
    try {
        throw std::runtime_error("message");
    } catch (const std::exception& error) {
        say("%s", error.what());
    }
}

std::jmp_buf back;

void jumpOutOfASort() {
    int numbers[] = {2, 1};
    if (setjmp(back) == 0)
        std::qsort(numbers, 2, sizeof(int), [](const void*, const void*) -> int { std::longjmp(back, 1); });
    say("back");
}

}  // namespace

void useStandardLibrary() {
    useStrings();
    useContainers();
    useStandardExceptions();
    jumpOutOfASort();
}

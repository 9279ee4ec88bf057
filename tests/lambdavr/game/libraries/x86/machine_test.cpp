#include "lambdavr/game/libraries/x86/machine.h"

#include <gmock/gmock.h>

#include "lambdavr/game/libraries/x86/format.h"

namespace fl::x86 {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class AMachine : public testing::Test {
protected:
    AMachine() { machine.addCode("test.dll", code.address(), code.address(), code.size()); }

    Address add(std::initializer_list<uint8_t> bytes) {
        std::ranges::copy(bytes, at<uint8_t>(next));
        return std::exchange(next, next + 0x100);
    }

    void expectError(Address function, const std::string& part, uint32_t argument = 0) {
        EXPECT_THAT([&] { machine.call(function, argument); }, ThrowsMessage<Error>(HasSubstr(part)));
        EXPECT_EQ(machine.call<int>(subtract, 5, 3), 2);
    }

    Machine machine;
    Pages code{0x10000};
    Address next = code.address();
    // mov eax, [esp + 4]; sub eax, [esp + 8]; ret 8
    const Address subtract = add({0x8b, 0x44, 0x24, 4, 0x2b, 0x44, 0x24, 8, 0xc2, 8, 0});
};

TEST_F(AMachine, PassesNumbersAndObjects) {
    EXPECT_EQ(machine.call<int>(subtract, 2, 7), -5);
    // fld dword [esp + 4]; fmul st0, st0; ret
    EXPECT_EQ(machine.call<float>(add({0xd9, 0x44, 0x24, 4, 0xd8, 0xc8, 0xc3}), 1.5f), 2.25f);
    // lea eax, [ecx + 1]; ret
    EXPECT_EQ(machine.callMethod<int>(add({0x8d, 0x41, 1, 0xc3}), 41), 42);
}

TEST_F(AMachine, CallsUsAndIsCalledAgainFromThere) {
    const Address ours = machine.expose(
        "ours", adapt<Convention::Stdcall>([&](int a) { return machine.call<int>(subtract, a, 1); }));
    // push 10; call [esp + 8]; push eax; call [esp + 8]; ret
    EXPECT_EQ(machine.call<int>(add({0x6a, 10, 0xff, 0x54, 0x24, 8, 0x50, 0xff, 0x54, 0x24, 8, 0xc3}), ours),
              8);
}

TEST_F(AMachine, NamesEachFaultAndRunsOn) {
    expectError(add({0xa1, 0x10, 0, 0, 0}), "bad address 0x10 near test.dll+0x100");
    expectError(add({0xa1, 0xf0, 0xff, 0xff, 0xff}), "bad address 0xfffffff0");
    expectError(add({0x31, 0xc0, 0x8b, 0x40, 0xf4}), "bad address 0xfffffff4");
    expectError(add({0x31, 0xc0, 0x8b, 0x04, 0x85, 0, 0, 0, 0x90}), "bad address 0x90000000");
    expectError(add({0x83, 0xc8, 0xff, 0x8b, 0x40, 0x20}), "bad address");
    expectError(add({0xf7, 0x74, 0x24, 4}), "divided by zero");
    expectError(add({0xe8, 0xfb, 0xff, 0xff, 0xff}), "ran out of stack");
    expectError(add({0xff, 0x64, 0x24, 4}), "jumped to 0x0");
    expectError(add({0x90, 0xcc}), "found a fault in itself");
    expectError(add({0xc5, 0xf8, 0x77}), "vzeroupper");
    expectError(machine.expose("strlen", adapt([](const char* text) { return std::strlen(text) > 1; })),
                "gave strlen the bad address 0x20", 0x20);
    expectError(machine.expose("ours", [](Call&) { fail("our own"); }), "our own");
    Address again = 0;
    again = machine.expose("again", [&](Call&) { machine.call(again); });
    expectError(again, "without end");
}

TEST_F(AMachine, EndsALoopAtItsLimit) {
    machine.limitJumps(10'000);
    EXPECT_THAT([&] { machine.call(add({0xeb, 0xfe})); }, ThrowsMessage<Error>(HasSubstr("runs on and on")));
}

TEST_F(AMachine, GuardsOurOwnReads) {
    EXPECT_THROW(machine.guard([] { EXPECT_EQ(load(0x3000), 0U); }), Error);
}

TEST(AHeap, GivesZeroedBlocksAndForgivesASecondRelease) {
    Heap heap;
    const Address first = heap.copy("text");
    heap.release(first);
    heap.release(first);
    heap.release(first + 1);
    const Address a = heap.allocate(5), b = heap.allocate(5);
    EXPECT_NE(a, b);
    EXPECT_EQ(load(a), 0U);
    store(a, 7);
    const Address grown = heap.reallocate(a, 1 << 20);
    EXPECT_EQ(load(grown), 7U);
    EXPECT_EQ(heap.sizeOf(grown), 1U << 20);
    EXPECT_EQ(heap.sizeOf(a), 0U);
    EXPECT_THROW(heap.allocate(UINT32_MAX), Error);
}

TEST(Formatting, KnowsMicrosoftsConversions) {
    Heap heap;
    const Address words = heap.allocate(32);
    store(words, std::array{0U, 1U, 0U, 0xffffU, heap.copy({"h\0i\0\0", 5})});
    Arguments arguments(words);
    EXPECT_EQ(formatText("%I64d %s %hd %S %", arguments), "4294967296 (null) -1 hi ");
}

}  // namespace
}  // namespace fl::x86

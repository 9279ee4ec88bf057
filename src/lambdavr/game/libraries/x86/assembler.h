// The few kinds of instruction that translated code is made of. Each host CPU has its own file for them.
#pragma once

#include <cstdint>

#ifdef __x86_64__
#include <asmjit/x86.h>
#else
#include <asmjit/arm/a64assembler.h>  // Debian 12 lacks a64.h.
#endif

namespace fl::x86 {

// The host's registers. The first eight are the library's own, in their order. Left and Right hold those of
// the deferred flags, Top the x87 stack's, and State the address of the Core. A, B and C are for any use.
enum class Word : uint8_t { Eax, Ecx, Edx, Ebx, Esp, Ebp, Esi, Edi, Left, Right, Top, State, A, B, C, None };
enum class Vector : uint8_t { A, B };

struct Value {
    Value(Word in) : word(in) {}
    Value(uint32_t number) : constant(number) {}
    bool isConstant() const { return word == Word::None; }

    Word word = Word::None;
    uint32_t constant = 0;
};

// Unless its base is State, it is in low memory.
struct Memory {
    Word base = Word::None;
    uint32_t displacement = 0;
    Word index = Word::None;
    uint8_t shift = 0;
};

enum class Arithmetic { Add, Subtract, Multiply, Divide, And, Or, Xor, Shl, Shr, Sar };
enum class Lane { Integer, Float, Double };

using Code = const uint8_t*;
using Label = asmjit::Label;

// Only calculate() and the comparisons change the host's flags.
class Assembler : private asmjit::ErrorHandler {
public:
    explicit Assembler(uint8_t* place);
    // Puts the code into its place, and gives its end.
    uint8_t* finish();

    Code here() const { return place_ + out_.offset(); }
    Label newLabel() { return out_.newLabel(); }
    void bind(const Label& label) { out_.bind(label); }

    void move(Word to, Value from);
    void extend(Word to, Word from, int bytes, bool isSigned);
    void load(Word to, const Memory& from, int bytes = 4, bool isSigned = false);
    void store(const Memory& to, Value from, int bytes = 4);
    void loadAddress(Word to, const Memory& memory);
    // It does not divide, and shifts only by constants. `right` may be `to` only if `left` is.
    void calculate(Arithmetic kind, Word to, Word left, Value right);

    // What is shorter than a vector goes into its low bytes, and clears the rest.
    void move(Vector to, Word from);
    void move(Vector to, uint64_t bits);  // It may use Word::A.
    void load(Vector to, const Memory& from, int bytes);
    void store(const Memory& to, Vector from, int bytes);
    void replaceLow(Vector to, Vector from, int bytes);
    // On as many lanes as fill `bytes`, and it may spoil the rest. And, Or and Xor are for integers, the
    // others for reals.
    void calculate(Arithmetic kind, Vector to, Vector with, Lane lane, int bytes);
    // As many of the low lanes as fit. The rest are cleared.
    void convert(Vector vector, Lane from, Lane to);

    // After this, any Condition but kParity can be tested.
    void compare(Word left, Value right);
    // As comisd. Gives the Condition to test for kBelow, kEqual, kNotAbove, kParity or their opposites.
    int compare(Vector left, Vector right, int condition);
    void moveIf(int condition, Word to, Word from);
    void jumpIf(int condition, const Label& to);
    void jump(Code to);
    void jump(const Memory& pointer);

    // The start and the end of a C++ function whose argument is the Core.
    void beginFunction();
    void endFunction();
    // Subroutines do not nest.
    void callSubroutine(Code start);
    void endSubroutine();
    // From a subroutine, of a C++ function with the arguments State and A. Only State outlasts it.
    void callFunction(const void* function);

private:
    void handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) override;

    uint8_t* place_;
    asmjit::CodeHolder holder_;
#ifdef __x86_64__
    asmjit::x86::Assembler out_;
#else
    asmjit::a64::Assembler out_;
#endif
};

}  // namespace fl::x86

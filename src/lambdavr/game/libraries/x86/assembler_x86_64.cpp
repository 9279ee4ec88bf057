#include "lambdavr/game/libraries/x86/assembler.h"

#ifdef __x86_64__

#include <array>
#include <ranges>

namespace fl::x86 {
namespace {

namespace host = asmjit::x86;
namespace inst = host::Inst;

constexpr std::array kCalleeSaved{host::rbx, host::rbp, host::r12, host::r13, host::r14, host::r15};

// By Word.
constexpr std::array kRegisters{host::rax, host::rcx, host::rdx, host::r12, host::r8,
                                host::rbp, host::r13, host::r14, host::r9,  host::r10,
                                host::r15, host::rbx, host::rsi, host::rdi, host::r11};

host::Gp of(Word word, int bytes = 4) {
    const host::Gpq whole = kRegisters[static_cast<size_t>(word)];
    if (bytes == 1) return whole.r8();
    if (bytes == 2) return whole.r16();
    return bytes == 4 ? host::Gp(whole.r32()) : host::Gp(whole);
}

asmjit::Operand of(Value value, int bytes = 4) {
    if (!value.isConstant()) return of(value.word, bytes);
    return asmjit::Imm(static_cast<int32_t>(value.constant));
}

host::Xmm of(Vector vector) {
    return host::xmm(static_cast<uint32_t>(vector));
}

// With 32-bit registers, the sum wraps as the library's does.
host::Mem of(const Memory& memory, int bytes) {
    const int width = memory.base == Word::State ? 8 : 4;
    host::Mem made = memory.base == Word::None
                         ? host::ptr_abs(memory.displacement)
                         : host::ptr(of(memory.base, width), static_cast<int32_t>(memory.displacement));
    if (memory.index != Word::None) made.setIndex(of(memory.index, width), memory.shift);
    made.setSize(bytes);
    return made;
}

inst::Id extension(int bytes, bool isSigned) {
    return bytes == 4 ? inst::kIdMov : isSigned ? inst::kIdMovsx : inst::kIdMovzx;
}

inst::Id vectorMove(int bytes) {
    return bytes == 4 ? inst::kIdMovss : bytes == 8 ? inst::kIdMovsd : inst::kIdMovups;
}

}  // namespace

void Assembler::move(Word to, Value from) {
    if (from.word != to) out_.emit(inst::kIdMov, of(to), of(from));
}

void Assembler::extend(Word to, Word from, int bytes, bool isSigned) {
    out_.emit(extension(bytes, isSigned), of(to), of(from, bytes));
}

void Assembler::load(Word to, const Memory& from, int bytes, bool isSigned) {
    out_.emit(extension(bytes, isSigned), of(to), of(from, bytes));
}

void Assembler::store(const Memory& to, Value from, int bytes) {
    out_.emit(inst::kIdMov, of(to, bytes), of(from, bytes));
}

void Assembler::loadAddress(Word to, const Memory& memory) {
    if (memory.base == Word::None && memory.index == Word::None) return move(to, memory.displacement);
    out_.lea(of(to), of(memory, 0));
}

void Assembler::calculate(Arithmetic kind, Word to, Word left, Value right) {
    constexpr std::array kByKind{inst::kIdAdd, inst::kIdSub, inst::kIdImul, inst::kIdNone, inst::kIdAnd,
                                 inst::kIdOr,  inst::kIdXor, inst::kIdShl,  inst::kIdShr,  inst::kIdSar};
    move(to, left);
    out_.emit(kByKind[static_cast<size_t>(kind)], of(to), of(right));
}

void Assembler::move(Vector to, Word from) {
    out_.movd(of(to), of(from));
}

void Assembler::move(Vector to, uint64_t bits) {
    out_.mov(of(Word::A, 8), bits);
    out_.movq(of(to), of(Word::A, 8));
}

void Assembler::load(Vector to, const Memory& from, int bytes) {
    out_.emit(vectorMove(bytes), of(to), of(from, bytes));
}

void Assembler::store(const Memory& to, Vector from, int bytes) {
    out_.emit(vectorMove(bytes), of(to, bytes), of(from));
}

void Assembler::replaceLow(Vector to, Vector from, int bytes) {
    out_.emit(vectorMove(bytes), of(to), of(from));
}

void Assembler::calculate(Arithmetic kind, Vector to, Vector with, Lane lane, int bytes) {
    using Row = std::array<inst::Id, 7>;
    static constexpr Row kFloat{inst::kIdAddss, inst::kIdSubss, inst::kIdMulss, inst::kIdDivss},
        kDouble{inst::kIdAddsd, inst::kIdSubsd, inst::kIdMulsd, inst::kIdDivsd},
        kDoubles{inst::kIdAddpd, inst::kIdSubpd, inst::kIdMulpd, inst::kIdDivpd},
        kOthers{inst::kIdAddps, inst::kIdSubps, inst::kIdMulps, inst::kIdDivps,
                inst::kIdAndps, inst::kIdOrps,  inst::kIdXorps};
    const Row& row = lane == Lane::Double ? (bytes == 8 ? kDouble : kDoubles) : bytes == 4 ? kFloat : kOthers;
    out_.emit(row[static_cast<size_t>(kind)], of(to), of(with));
}

void Assembler::convert(Vector vector, Lane from, Lane to) {
    const inst::Id ofIntegers = to == Lane::Float ? inst::kIdCvtdq2ps : inst::kIdCvtdq2pd;
    const inst::Id ofReals = to == Lane::Float ? inst::kIdCvtpd2ps : inst::kIdCvtps2pd;
    out_.emit(from == Lane::Integer ? ofIntegers : ofReals, of(vector), of(vector));
}

void Assembler::compare(Word left, Value right) {
    out_.emit(inst::kIdCmp, of(left), of(right));
}

int Assembler::compare(Vector left, Vector right, int condition) {
    out_.ucomisd(of(left), of(right));
    return condition;
}

void Assembler::moveIf(int condition, Word to, Word from) {
    out_.cmov(static_cast<host::CondCode>(condition), of(to), of(from));
}

void Assembler::jumpIf(int condition, const Label& to) {
    out_.j(static_cast<host::CondCode>(condition), to);
}

void Assembler::jump(Code to) {
    out_.jmp(asmjit::Imm(to));
}

void Assembler::jump(const Memory& pointer) {
    out_.jmp(of(pointer, 8));
}

// It leaves the stack aligned for a subroutine's call.
void Assembler::beginFunction() {
    for (const host::Gpq& saved : kCalleeSaved) out_.push(saved);
    out_.mov(of(Word::State, 8), host::rdi);
}

void Assembler::endFunction() {
    for (const host::Gpq& saved : std::views::reverse(kCalleeSaved)) out_.pop(saved);
    out_.ret();
}

void Assembler::callSubroutine(Code start) {
    out_.call(asmjit::Imm(start));
}

void Assembler::endSubroutine() {
    out_.ret();
}

// A is where a second argument goes.
void Assembler::callFunction(const void* function) {
    out_.mov(host::rdi, of(Word::State, 8));
    out_.mov(host::rax, function);
    out_.call(host::rax);
}

}  // namespace fl::x86

#endif

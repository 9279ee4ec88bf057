#include "lambdavr/game/libraries/x86/assembler.h"

#ifdef __aarch64__

#include <array>
#include <bit>

#include "lambdavr/game/libraries/x86/flags.h"

namespace fl::x86 {
namespace {

namespace host = asmjit::a64;
using asmjit::Imm;
using host::CondCode;
using Inst = host::Inst;

constexpr auto kCore = host::x19, kReturn = host::x20;  // C++ functions keep these.
constexpr auto kAddress = host::w16, kConstant = host::w17;
constexpr uint32_t kImmediates = 0x1000;

host::Gp of(Word word) {
    return host::w(static_cast<uint32_t>(word));
}

host::Vec of(Vector vector, int bytes = 16) {
    const host::VecV whole = host::v(static_cast<uint32_t>(vector));
    if (bytes == 4) return whole.s();
    return bytes == 8 ? host::Vec(whole.d()) : host::Vec(whole.q());
}

CondCode codeOf(int condition) {
    constexpr std::array kCodes{CondCode::kVS, CondCode::kLO, CondCode::kEQ, CondCode::kLS,
                                CondCode::kMI, CondCode::kAL, CondCode::kLT, CondCode::kLE};
    return condition & 1 ? host::negateCond(kCodes[condition / 2]) : kCodes[condition / 2];
}

// One run of ones, which may wrap. Logical instructions take such a constant.
bool isMask(uint32_t bits) {
    return std::popcount(bits ^ std::rotl(bits, 1)) == 2;
}

host::Gp inRegister(host::Assembler& out, Value value) {
    if (!value.isConstant()) return of(value.word);
    if (value.constant == 0) return host::wzr;
    out.mov(kConstant, value.constant);
    return kConstant;
}

void addConstant(host::Assembler& out, const host::Gp& to, const host::Gp& from, uint32_t number) {
    if (number < kImmediates) {
        out.add(to, from, number);
    } else if (0 - number < kImmediates) {
        out.sub(to, from, 0 - number);
    } else {
        out.add(to, from, inRegister(out, number));
    }
}

void sumInto(host::Assembler& out, const host::Gp& to, const Memory& memory) {
    const bool hasIndex = memory.index != Word::None;
    host::Gp near = hasIndex ? kAddress : to;
    if (memory.base == Word::None) {
        out.mov(near, memory.displacement);
    } else if (hasIndex && memory.displacement == 0) {
        near = of(memory.base);
    } else {
        addConstant(out, near, of(memory.base), memory.displacement);
    }
    if (hasIndex) out.add(to, near, of(memory.index), host::lsl(memory.shift));
}

host::Mem reach(host::Assembler& out, const Memory& memory, int bytes) {
    const auto offset = static_cast<int32_t>(memory.displacement);
    if (memory.base == Word::State) {
        if (memory.index == Word::None) return host::ptr(kCore, offset);
        out.add(kAddress.x(), kCore, of(memory.index).x(), host::lsl(memory.shift));
        return host::ptr(kAddress.x(), offset);
    }
    // This sum does not wrap at 4 GB. It faults just past there, as it would just past 0.
    if (memory.base != Word::None && memory.index == Word::None && memory.displacement < kImmediates &&
        offset % bytes == 0)
        return host::ptr(of(memory.base).x(), offset);
    sumInto(out, kAddress, memory);
    return host::ptr(kAddress.x());
}

}  // namespace

void Assembler::move(Word to, Value from) {
    if (from.isConstant()) {
        out_.mov(of(to), from.constant);
    } else if (from.word != to) {
        out_.mov(of(to), of(from.word));
    }
}

void Assembler::extend(Word to, Word from, int bytes, bool isSigned) {
    out_.emit(isSigned ? Inst::kIdSbfx : Inst::kIdUbfx, of(to), of(from), Imm(0), Imm(8 * bytes));
}

void Assembler::load(Word to, const Memory& from, int bytes, bool isSigned) {
    constexpr std::array kSigned{Inst::kIdLdrsb, Inst::kIdLdrsh, Inst::kIdLdr};
    constexpr std::array kUnsigned{Inst::kIdLdrb, Inst::kIdLdrh, Inst::kIdLdr};
    out_.emit((isSigned ? kSigned : kUnsigned)[bytes / 2], of(to), reach(out_, from, bytes));
}

void Assembler::store(const Memory& to, Value from, int bytes) {
    constexpr std::array kBySize{Inst::kIdStrb, Inst::kIdStrh, Inst::kIdStr};
    const host::Mem place = reach(out_, to, bytes);  // First, as it may use kConstant too.
    out_.emit(kBySize[bytes / 2], inRegister(out_, from), place);
}

void Assembler::loadAddress(Word to, const Memory& memory) {
    sumInto(out_, of(to), memory);
}

void Assembler::calculate(Arithmetic kind, Word to, Word left, Value right) {
    using enum Arithmetic;
    constexpr std::array kByKind{Inst::kIdAdd, Inst::kIdSub, Inst::kIdMul, Inst::kIdNone, Inst::kIdAnd,
                                 Inst::kIdOrr, Inst::kIdEor, Inst::kIdLsl, Inst::kIdLsr,  Inst::kIdAsr};
    const Inst::Id id = kByKind[static_cast<size_t>(kind)];
    if (right.isConstant() && kind <= Subtract) {
        addConstant(out_, of(to), of(left), kind == Add ? right.constant : 0 - right.constant);
    } else if (right.isConstant() && (kind >= Shl || (kind >= And && isMask(right.constant)))) {
        out_.emit(id, of(to), of(left), Imm(right.constant));
    } else {
        out_.emit(id, of(to), of(left), inRegister(out_, right));
    }
}

void Assembler::move(Vector to, Word from) {
    out_.fmov(of(to, 4), of(from));
}

void Assembler::move(Vector to, uint64_t bits) {
    out_.mov(kConstant.x(), bits);
    out_.fmov(of(to, 8), kConstant.x());
}

void Assembler::load(Vector to, const Memory& from, int bytes) {
    out_.ldr(of(to, bytes), reach(out_, from, bytes));
}

void Assembler::store(const Memory& to, Vector from, int bytes) {
    out_.str(of(from, bytes), reach(out_, to, bytes));
}

void Assembler::replaceLow(Vector to, Vector from, int bytes) {
    if (bytes == 4) {
        out_.ins(of(to).s(0), of(from).s(0));
    } else {
        out_.ins(of(to).d(0), of(from).d(0));
    }
}

void Assembler::calculate(Arithmetic kind, Vector to, Vector with, Lane lane, int bytes) {
    constexpr std::array kByKind{Inst::kIdFadd_v, Inst::kIdFsub_v, Inst::kIdFmul_v, Inst::kIdFdiv_v,
                                 Inst::kIdAnd_v,  Inst::kIdOrr_v,  Inst::kIdEor_v};
    const auto view = [&](Vector vector) -> host::Vec {
        if (lane == Lane::Integer) return of(vector).b16();
        if (bytes < 16) return of(vector, bytes);
        return lane == Lane::Float ? of(vector).s4() : of(vector).d2();
    };
    out_.emit(kByKind[static_cast<size_t>(kind)], view(to), view(to), view(with));
}

void Assembler::convert(Vector vector, Lane from, Lane to) {
    const host::Vec lanes = of(vector);
    if (from == Lane::Double) {
        out_.fcvtn(lanes.s2(), lanes.d2());
    } else if (from == Lane::Float) {
        out_.fcvtl(lanes.d2(), lanes.s2());
    } else if (to == Lane::Float) {
        out_.scvtf(lanes.s4(), lanes.s4());
    } else {
        out_.sshll(lanes.d2(), lanes.s2(), 0);
        out_.scvtf(lanes.d2(), lanes.d2());
    }
}

void Assembler::compare(Word left, Value right) {
    out_.cmp(of(left), inRegister(out_, right));
}

// For NaNs, fcmp sets "overflow", and so "less".
int Assembler::compare(Vector left, Vector right, int condition) {
    out_.fcmp(of(left, 8), of(right, 8));
    const int opposite = condition & 1;
    switch (condition - opposite) {
        case kBelow: return kLess + opposite;
        case kNotAbove: return kNotGreater + opposite;
        case kParity: return kOverflow + opposite;
        default:
            constexpr int kOnlyZero = 4;
            out_.fccmp(of(left, 8), of(right, 8), kOnlyZero, CondCode::kVC);
            return condition;
    }
}

void Assembler::moveIf(int condition, Word to, Word from) {
    out_.csel(of(to), of(from), of(to), codeOf(condition));
}

void Assembler::jumpIf(int condition, const Label& to) {
    out_.b(codeOf(condition), to);
}

void Assembler::jump(Code to) {
    out_.b(Imm(to));
}

void Assembler::jump(const Memory& pointer) {
    out_.ldr(kAddress.x(), reach(out_, pointer, 8));
    out_.br(kAddress.x());
}

void Assembler::beginFunction() {
    out_.stp(kCore, kReturn, host::ptr_pre(host::sp, -32));
    out_.str(host::x30, host::ptr(host::sp, 16));
    out_.mov(kCore, host::x0);
}

void Assembler::endFunction() {
    out_.ldr(host::x30, host::ptr(host::sp, 16));
    out_.ldp(kCore, kReturn, host::ptr_post(host::sp, 32));
    out_.ret(host::x30);
}

void Assembler::callSubroutine(Code start) {
    out_.bl(Imm(start));
}

void Assembler::endSubroutine() {
    out_.ret(host::x30);
}

void Assembler::callFunction(const void* function) {
    out_.mov(kReturn, host::x30);
    out_.mov(host::x0, kCore);
    out_.mov(host::w1, of(Word::A));
    out_.mov(kAddress.x(), Imm(function));
    out_.blr(kAddress.x());
    out_.mov(host::x30, kReturn);
}

}  // namespace fl::x86

#endif

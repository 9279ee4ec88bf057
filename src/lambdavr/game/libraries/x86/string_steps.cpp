// movs, stos, lods, cmps and scas.
#include "lambdavr/game/libraries/x86/address_space.h"
#include "lambdavr/game/libraries/x86/instruction.h"

namespace fl::x86 {
namespace {

// By their opcodes for bytes.
enum class Kind { Move = 0xa4, Compare = 0xa6, Store = 0xaa, Load = 0xac, Scan = 0xae };

template <Kind Work, typename T>
void once(Cpu& cpu, const Op&) {
    using enum Kind;
    const uint32_t stride = cpu.backwards ? 0 - uint32_t{sizeof(T)} : uint32_t{sizeof(T)};
    auto value = static_cast<T>(cpu[kEax]);
    if (Work != Store && Work != Scan) {
        value = load<T>(cpu[kEsi]);
        cpu[kEsi] += stride;
    }
    if (Work == Move || Work == Store) store(cpu[kEdi], value);
    if (Work == Compare || Work == Scan) cpu.flags().subtract(value, load<T>(cpu[kEdi]));
    if (Work == Load) {
        First::set(cpu, Op{.first = kEax}, value);
    } else {
        cpu[kEdi] += stride;
    }
}

// False where the elements must go one by one.
template <Kind Work, typename T>
bool allAtOnce(Cpu& cpu) {
    const uint64_t size = uint64_t{cpu[kEcx]} * sizeof(T);
    const Address to = cpu[kEdi], from = cpu[kEsi];
    if (cpu.backwards || size == 0 || !endsInMemory(to, size)) return false;
    if constexpr (Work == Kind::Move) {
        if (to - from < size || !endsInMemory(from, size)) return false;
        std::memmove(at(to), at(from), size);
        cpu[kEsi] += static_cast<uint32_t>(size);
    } else {
        const auto value = static_cast<T>(cpu[kEax]);
        if (value != std::rotl(value, 8)) return false;
        std::memset(at(to), value & 0xff, size);
    }
    cpu[kEdi] += static_cast<uint32_t>(size);
    cpu[kEcx] = 0;
    return true;
}

template <Kind Work, typename T, bool WhileEqual>
void repeat(Cpu& cpu, const Op& op) {
    if constexpr (Work == Kind::Move || Work == Kind::Store) {
        if (allAtOnce<Work, T>(cpu)) return;
    }
    while (cpu[kEcx] != 0) {
        once<Work, T>(cpu, op);
        --cpu[kEcx];
        if ((Work == Kind::Compare || Work == Kind::Scan) && cpu.flags().zero() != WhileEqual) break;
    }
}

template <Kind Work>
Step stepOf(const Instruction& instruction) {
    return bySize(instruction.opcode & 1 ? instruction.operand_width : 8, [&]<typename T>(T) -> Step {
        if (instruction.attributes & ZYDIS_ATTRIB_HAS_REPNE) return repeat<Work, T, false>;
        if (instruction.attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE))
            return repeat<Work, T, true>;
        return once<Work, T>;
    });
}

}  // namespace

Step stringStep(const Instruction& instruction) {
    if (instruction.opcode_map != ZYDIS_OPCODE_MAP_DEFAULT) return nullptr;
    switch (static_cast<Kind>(instruction.opcode & 0xfe)) {
        case Kind::Move: return stepOf<Kind::Move>(instruction);
        case Kind::Compare: return stepOf<Kind::Compare>(instruction);
        case Kind::Store: return stepOf<Kind::Store>(instruction);
        case Kind::Load: return stepOf<Kind::Load>(instruction);
        case Kind::Scan: return stepOf<Kind::Scan>(instruction);
    }
    return nullptr;
}

}  // namespace fl::x86

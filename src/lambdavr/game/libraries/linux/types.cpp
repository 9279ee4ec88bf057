#include "lambdavr/game/libraries/linux/types.h"

namespace fl::x86 {
namespace {

// Gives what a type_info's first word then holds.
Address defineKind(Process& process, std::string_view names) {
    const Address table = process.heap.allocate(64);
    process.defineData(names, table);
    return table + 8;
}

}  // namespace

Types::Types(Process& process)
    : process_(process),
      withoutBase_(
          defineKind(process,
                     "_ZTVN10__cxxabiv117__class_type_infoE _ZTVN10__cxxabiv116__enum_type_infoE "
                     "_ZTVN10__cxxabiv119__pointer_type_infoE _ZTVN10__cxxabiv120__function_type_infoE")),
      withOneBase_(defineKind(process, "_ZTVN10__cxxabiv120__si_class_type_infoE")),
      withBases_(defineKind(process, "_ZTVN10__cxxabiv121__vmi_class_type_infoE")) {
    for (const std::string_view name : wordsOf("v b c a h s t i j l m x y f d Pc PKc Pv")) define(name);
}

Address Types::define(std::string_view mangledName, Address base) {
    const Address type = process_.heap.allocate(12);
    store(type, std::array{base ? withOneBase_ : withoutBase_, process_.heap.copy(mangledName), base});
    process_.defineData(format("_ZTI{}", mangledName), type);
    return type;
}

std::optional<Address> Types::findBase(Address type, Address wanted, Address object, int depth) const {
    // The types of libraries that we stand in for have no names.
    if (type == 0 || depth > 64) return std::nullopt;
    const char *name = at<char>(load(type + 4)), *wantedName = at<char>(load(wanted + 4));
    if (type == wanted || (name && wantedName && std::strcmp(name, wantedName) == 0)) return object;
    if (load(type) == withOneBase_) return findBase(load(type + 8), wanted, object, depth + 1);
    if (load(type) != withBases_) return std::nullopt;
    for (uint32_t i = 0; i < load(type + 12); ++i) {
        const auto [base, flags] = load<std::array<uint32_t, 2>>(type + 16 + 8 * i);
        const auto offset = static_cast<uint32_t>(static_cast<int32_t>(flags) >> 8);
        const bool isVirtual = flags & 1;
        const Address part = object + (isVirtual ? load(load(object) + offset) : offset);
        if (const auto found = findBase(base, wanted, part, depth + 1)) return found;
    }
    return std::nullopt;
}

}  // namespace fl::x86

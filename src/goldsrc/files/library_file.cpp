#include "goldsrc/files/library_file.h"

#include <array>
#include <optional>

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"

namespace fl::goldsrc {
namespace {

#ifdef __aarch64__
constexpr int kMachine = EM_AARCH64;
#else
constexpr int kMachine = EM_X86_64;
#endif

template <typename Header>
std::optional<Header> headerAt(const Descriptor& file, off_t offset) {
    Header header{};
    return ::pread(file.get(), &header, sizeof header, offset) == sizeof header ? std::optional(header)
                                                                                : std::nullopt;
}

// Each of these gives null if nothing is wrong.
const char* faultOfDll(const Descriptor& file) {
    constexpr off_t kPlaceOfHeaderOffset = 0x3c;
    const std::optional<uint32_t> offset = headerAt<uint32_t>(file, kPlaceOfHeaderOffset);
    const auto start = offset ? headerAt<std::array<char, 6>>(file, *offset) : std::nullopt;
    if (!start) return "is cut short";
    return *start == std::array<char, 6>{'P', 'E', 0, 0, 0x4c, 0x01} ? nullptr : "is for another CPU";
}

template <typename Header>
const char* faultOfElf(const Descriptor& file, int machine) {
    const std::optional<Header> header = headerAt<Header>(file, 0);
    if (!header) return "is cut short";
    if (header->e_machine != machine) return "is for another CPU";

    // Linkers write the table of sections last.
    const uint64_t fileBytes = ::lseek(file.get(), 0, SEEK_END);
    const uint64_t tableBytes = uint64_t{header->e_shnum} * header->e_shentsize;
    return header->e_shoff > fileBytes || tableBytes > fileBytes - header->e_shoff ? "is cut short" : nullptr;
}

}  // namespace

bool isInterpreted(const Path& library) {
    const Descriptor file(::open(library.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    char bytes[EI_CLASS + 1] = "";
    if (!file || ::read(file.get(), bytes, sizeof bytes) < 0)
        fail("cannot read {}: {}", library.string(), systemErrorText());

    const std::string_view start(bytes, sizeof bytes);
    const bool isNative = start.starts_with(kElfMagic) && bytes[EI_CLASS] == ELFCLASS64;
    const char* fault = isNative                       ? faultOfElf<Elf64_Ehdr>(file, kMachine)
                        : start.starts_with(kElfMagic) ? faultOfElf<Elf32_Ehdr>(file, EM_386)
                        : start.starts_with("MZ")      ? faultOfDll(file)
                                                       : "is not a library";
    if (fault) fail("the game library {} {}", library.string(), fault);
    return !isNative;
}

}  // namespace fl::goldsrc

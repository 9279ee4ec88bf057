#include "goldsrc/files/library_file.h"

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

struct PeHeader {
    uint32_t signature;
    uint16_t machine;
    uint16_t sectionCount;
    uint32_t timeAndSymbols[3];
    uint16_t furtherBytes;
    uint16_t flags;
};

struct PeSection {
    uint32_t nameAndMapping[4];
    uint32_t size;
    uint32_t offset;
    uint32_t relocationsAndFlags[4];
};

template <typename Header>
std::optional<Header> headerAt(const Descriptor& file, off_t offset) {
    Header header{};
    return ::pread(file.get(), &header, sizeof header, offset) == sizeof header ? std::optional(header)
                                                                                : std::nullopt;
}

// Each of these gives null if nothing is wrong.
const char* faultOfDll(const Descriptor& file) {
    constexpr off_t kPlaceOfHeaderOffset = 0x3c;
    constexpr uint32_t kSignature = 'P' | 'E' << 8;
    constexpr uint16_t kI386 = 0x14c;
    const std::optional<uint32_t> offset = headerAt<uint32_t>(file, kPlaceOfHeaderOffset);
    const auto header = offset ? headerAt<PeHeader>(file, *offset) : std::nullopt;
    if (!header) return "is cut short";
    if (header->signature != kSignature || header->machine != kI386) return "is for another CPU";
    if (header->sectionCount == 0) return nullptr;

    const size_t table = *offset + sizeof(PeHeader) + header->furtherBytes;
    const auto last =
        headerAt<PeSection>(file, static_cast<off_t>(table + (header->sectionCount - 1) * sizeof(PeSection)));
    return !last || off_t{last->offset} + last->size > ::lseek(file.get(), 0, SEEK_END) ? "is cut short"
                                                                                        : nullptr;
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

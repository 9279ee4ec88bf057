#include "goldsrc/files/library_file.h"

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

// Null if nothing is wrong.
const char* faultOf(const Elf64_Ehdr& header, uint64_t fileBytes) {
    const std::string_view start = asText(std::as_bytes(std::span(header.e_ident)));
    if (start.starts_with("MZ")) return "is for Windows";
    if (!start.starts_with(kElfMagic)) return "is not a library";
    if (fileBytes < sizeof header) return "is cut short";
    if (header.e_ident[EI_CLASS] != ELFCLASS64) return "is 32-bit, like Steam's own";
    if (header.e_machine != kMachine) return "is for another CPU";

    // Linkers write the table of sections last.
    const uint64_t tableBytes = uint64_t{header.e_shnum} * header.e_shentsize;
    return header.e_shoff > fileBytes || tableBytes > fileBytes - header.e_shoff ? "is cut short" : nullptr;
}

}  // namespace

void checkLibraryFile(const Path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    Elf64_Ehdr header{};
    if (!file || ::read(file.get(), &header, sizeof header) < 0)
        fail("cannot read {}: {}", path.string(), systemErrorText());
    if (const char* fault = faultOf(header, ::lseek(file.get(), 0, SEEK_END)))
        fail("the game library {} {}: {}", path.string(), fault, kLibraryCure);
}

}  // namespace fl::goldsrc

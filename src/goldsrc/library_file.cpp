#include "goldsrc/library_file.h"

#include <elf.h>

#include "base/error.h"
#include "goldsrc/file_system.h"
#include "goldsrc/file_view.h"

namespace fl::goldsrc {
namespace {

#ifdef __aarch64__
constexpr int kMachine = EM_AARCH64;
#else
constexpr int kMachine = EM_X86_64;
#endif

// Null if nothing is wrong.
const char* faultOf(ByteSpan file) {
    if (asText(file).starts_with("MZ")) return "is for Windows";
    if (!asText(file).starts_with(kElfMagic)) return "is not a library";
    if (file.size() < sizeof(Elf64_Ehdr)) return "is cut short";

    const auto header = loadUnaligned<Elf64_Ehdr>(file.data());
    if (header.e_ident[EI_CLASS] != ELFCLASS64) return "is 32-bit, like Steam's own";
    if (header.e_machine != kMachine) return "is for another CPU";

    // Linkers write the table of sections last.
    const uint64_t tableBytes = uint64_t{header.e_shnum} * header.e_shentsize;
    return header.e_shoff > file.size() || tableBytes > file.size() - header.e_shoff ? "is cut short"
                                                                                     : nullptr;
}

}  // namespace

void checkLibraryFile(const Path& path) {
    if (const char* fault = faultOf(readFile(path, kMaxFileBytes)))
        fail("the game library {} {}: {}", path.string(), fault, kLibraryCure);
}

}  // namespace fl::goldsrc

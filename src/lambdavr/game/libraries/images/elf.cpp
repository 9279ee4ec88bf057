// Linux shared objects, by the System V ABI and its i386 supplement.
#include <elf.h>

#include "lambdavr/game/libraries/images/formats.h"

namespace fl::x86 {
namespace {

class Linker {
public:
    Linker(ImageView& view, Image& image, const Elf32_Phdr& dynamic) : view_(view), image_(image) {
        const char* what = "dynamic entries";
        std::vector<uint32_t> needs;
        for (const auto& entry :
             view.records<Elf32_Dyn>(dynamic.p_vaddr, dynamic.p_filesz / sizeof(Elf32_Dyn), 1024, what)) {
            if (entry.d_tag == DT_NULL) break;
            if (entry.d_tag == DT_NEEDED) needs.push_back(entry.d_un.d_val);
            tags_[entry.d_tag] = entry.d_un.d_val;
        }
        for (const uint32_t need : needs)
            image.needs.push_back(toLower(view.text(tags_[DT_STRTAB] + need, what)));
    }

    void link() {
        readExports();
        relocatePacked();
        for (const auto& [table, size] : {std::pair(DT_REL, DT_RELSZ), std::pair(DT_JMPREL, DT_PLTRELSZ)}) {
            for (const auto& relocation : array<Elf32_Rel>(table, size, "relocations")) relocate(relocation);
        }
        if (tags_[DT_INIT]) image_.initialisers.push_back(view_.address(tags_[DT_INIT], 1, "initialisers"));
        for (const Address function : array<Address>(DT_INIT_ARRAY, DT_INIT_ARRAYSZ, "initialisers")) {
            if (function != 0 && function != UINT32_MAX) image_.initialisers.push_back(function);
        }
    }

private:
    template <typename T>
    std::vector<T> array(int table, int size, const char* what) {
        return view_.records<T>(tags_[table], tags_[size] / int64_t{sizeof(T)}, 5 * kMostSymbols, what);
    }

    Elf32_Sym symbol(int64_t index) {
        return view_.record<Elf32_Sym>(tags_[DT_SYMTAB] + index * int64_t{sizeof(Elf32_Sym)}, "symbols");
    }

    std::string nameOf(const Elf32_Sym& entry) {
        return view_.text(tags_[DT_STRTAB] + entry.st_name, "symbols");
    }

    // Only the hash tables tell. In GNU's, the last chain ends at the last symbol.
    int64_t countSymbols() {
        const char* what = "symbols";
        if (tags_[DT_HASH]) return view_.record<uint32_t>(tags_[DT_HASH] + 4, what);
        const auto [bucketCount, first, bloomSize] =
            view_.record<std::array<uint32_t, 3>>(tags_[DT_GNU_HASH], what);
        const int64_t buckets = tags_[DT_GNU_HASH] + 16 + 4 * int64_t{bloomSize};
        int64_t last = 0;
        for (const int64_t start : view_.records<uint32_t>(buckets, bucketCount, kMostSymbols, what))
            last = std::max(last, start);
        if (last < first) return 0;
        while (view_.record<uint32_t>(buckets + 4 * (bucketCount + last - first), what) % 2 == 0)
            view_.limit(++last, kMostSymbols, what);
        return last + 1;
    }

    void readExports() {
        const int64_t count = countSymbols();
        view_.limit(count, kMostSymbols, "symbols");
        for (int64_t i = 1; i < count; ++i) {
            const Elf32_Sym entry = symbol(i);
            const int type = ELF32_ST_TYPE(entry.st_info);
            if (entry.st_shndx != SHN_UNDEF && entry.st_shndx != SHN_ABS &&
                (type == STT_FUNC || type == STT_OBJECT))
                image_.exports.emplace(nameOf(entry), view_.address(entry.st_value, 0, "symbols"));
        }
    }

    // An even entry is an offset. An odd one has a bit for each of the next 31 words.
    void relocatePacked() {
        int64_t next = 0;
        for (const uint32_t entry : array<uint32_t>(DT_RELR, DT_RELRSZ, "relocations")) {
            const bool isBitmap = entry % 2 == 1;
            if (!isBitmap) next = entry;
            for (int bit = 1; bit < (isBitmap ? 32 : 2); ++bit, next += 4) {
                if (!isBitmap || entry >> bit & 1) relocate({static_cast<uint32_t>(next), R_386_RELATIVE});
            }
        }
    }

    void relocate(const Elf32_Rel& relocation) {
        const uint32_t type = ELF32_R_TYPE(relocation.r_info), index = ELF32_R_SYM(relocation.r_info);
        if (type == R_386_NONE) return;
        const Address base = image_.pages.address(),
                      place = view_.address(relocation.r_offset, 4, "relocations");
        const Elf32_Sym target = index ? symbol(index) : Elf32_Sym{};
        uint32_t value = load(place);
        switch (type) {
            case R_386_RELATIVE: return store(place, value + base);
            case R_386_TLS_DTPMOD32: return store(place, uint32_t{1});
            case R_386_TLS_DTPOFF32: return store(place, target.st_value);
            case R_386_TLS_TPOFF: return store(place, value + target.st_value - image_.threadData.size);
            case R_386_TLS_TPOFF32: return store(place, value + image_.threadData.size - target.st_value);
            case R_386_32: break;
            case R_386_PC32: value -= place; break;
            case R_386_GLOB_DAT:
            case R_386_JMP_SLOT: value = 0; break;
            default: fail("{} has a relocation of type {}, which lambdavr lacks", view_.name(), type);
        }
        if (target.st_shndx != SHN_UNDEF) {
            value += base + target.st_value;
        } else if (index != 0) {
            image_.imports.push_back({"", nameOf(target), place, ELF32_ST_BIND(target.st_info) == STB_WEAK});
        }
        store(place, value);
    }

    ImageView& view_;
    Image& image_;
    std::map<int32_t, int64_t> tags_;
};

}  // namespace

Image loadElf(const goldsrc::FileView& file) {
    const auto header = file.record<Elf32_Ehdr>(0, "headers");
    if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_machine != EM_386)
        fail("{} is not for 32-bit x86", file.name());
    file.require(header.e_type == ET_DYN && header.e_phentsize == sizeof(Elf32_Phdr), "headers");
    const auto segments = file.records<Elf32_Phdr>(header.e_phoff, header.e_phnum, 64, "segments");
    int64_t size = 0;
    for (const Elf32_Phdr& segment : segments) {
        if (segment.p_type == PT_LOAD) size = std::max(size, int64_t{segment.p_vaddr} + segment.p_memsz);
    }
    file.limit(size, kLargestImage, "bytes in memory");

    Image image{std::string(file.name()), Platform::Linux, Pages(size)};
    ImageView view(image);
    const Elf32_Phdr* dynamic = nullptr;
    for (const Elf32_Phdr& segment : segments) {
        const auto range = [&] {
            return Image::Range{view.address(segment.p_vaddr, segment.p_filesz, "segments"),
                                segment.p_filesz};
        };
        if (segment.p_type == PT_LOAD) {
            view.fill(segment.p_vaddr, file.slice(segment.p_offset, segment.p_filesz, "segments"),
                      "segments");
            if (segment.p_flags & PF_X) image.code.push_back(range());
        } else if (segment.p_type == PT_TLS) {
            file.require(segment.p_filesz <= segment.p_memsz && segment.p_memsz < kLargestImage, "segments");
            image.threadData = {range(), (segment.p_memsz + 63) / 64 * 64};
        } else if (segment.p_type == PT_GNU_EH_FRAME) {
            image.unwindIndex = range();
        } else if (segment.p_type == PT_DYNAMIC) {
            dynamic = &segment;
        }
    }
    if (!dynamic) fail("{} is not a shared library; get a fresh copy", file.name());
    Linker(view, image, *dynamic).link();
    return image;
}

}  // namespace fl::x86

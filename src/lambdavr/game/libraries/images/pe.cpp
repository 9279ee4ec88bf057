// Windows DLLs, by Microsoft's "PE Format".
#include "lambdavr/game/libraries/images/formats.h"

namespace fl::x86 {
namespace {

struct Directory {
    uint32_t offset, size;
};

struct Header {
    uint32_t signature;
    uint16_t machine, sectionCount;
    std::array<uint32_t, 3> unused1;
    uint16_t optionalSize, characteristics;
    // The optional header starts here.
    uint16_t magic, linkerVersion;
    std::array<uint32_t, 3> unused2;
    uint32_t entry, codeBase, dataBase, base;
    std::array<uint32_t, 6> unused3;
    uint32_t imageSize, headersSize;
    std::array<uint32_t, 8> unused4;
    Directory exports, imports;
    std::array<Directory, 3> unused5;
    Directory relocations;
    std::array<Directory, 3> unused6;
    Directory threadData;
};
static_assert(sizeof(Header) == 24 + 96 + 10 * 8);

struct Section {
    std::array<char, 8> name;
    uint32_t size, offset, fileSize, fileOffset;
    std::array<uint32_t, 3> unused;
    uint32_t characteristics;
};

struct ExportTable {
    std::array<uint32_t, 5> unused;
    uint32_t functionCount, nameCount, functions, names, ordinals;
};

struct ImportTable {
    uint32_t lookups, time, forwarder, name, slots;
};

// These are addresses, not offsets.
struct ThreadTable {
    Address start, end, indexSlot, callbacks;
    uint32_t zeros;
};

constexpr uint16_t kI386 = 0x14c, kPe32 = 0x10b, kRelocationsStripped = 1;
constexpr uint32_t kCodeOrExecutable = 0x20000020, kByOrdinal = 0x80000000;

void relocate(const ImageView& view, Directory table, uint32_t distance) {
    const char* what = "relocations";
    view.slice(table.offset, table.size, what);
    for (uint32_t done = 0; done + sizeof(Directory) <= table.size;) {
        const auto page = view.record<Directory>(table.offset + done, what);
        if (page.size == 0) break;
        view.require(page.size >= sizeof page && page.size <= table.size - done, what);
        for (uint32_t next = sizeof page; next + 2 <= page.size; next += 2) {
            const auto entry = view.record<uint16_t>(table.offset + done + next, what);
            if (entry >> 12 == 0) continue;
            view.require(entry >> 12 == 3, what);
            const Address place = view.address(int64_t{page.offset} + (entry & 0xfff), 4, what);
            store(place, load(place) + distance);
        }
        done += page.size;
    }
}

void readExports(ImageView& view, Directory directory, Image& image) {
    const char* what = "exports";
    const auto table = view.record<ExportTable>(directory.offset, what);
    const auto functions = view.records<uint32_t>(table.functions, table.functionCount, kMostSymbols, what);
    const auto names = view.records<uint32_t>(table.names, table.nameCount, kMostSymbols, what);
    const auto ordinals = view.records<uint16_t>(table.ordinals, table.nameCount, kMostSymbols, what);
    for (size_t i = 0; i < names.size(); ++i) {
        view.require(ordinals[i] < functions.size(), what);
        image.exports.emplace(view.text(names[i], what), view.address(functions[ordinals[i]], 0, what));
    }
}

void readImports(ImageView& view, int64_t offset, Image& image) {
    const char* what = "imports";
    for (;; offset += sizeof(ImportTable)) {
        const auto table = view.record<ImportTable>(offset, what);
        if (table.name == 0 || table.slots == 0) return;
        const std::string library = toLower(view.text(table.name, what));
        view.require(library.size() < 256 && image.needs.size() < 256, what);
        image.needs.push_back(library);
        for (int64_t step = 0;; step += 4) {
            const auto lookup =
                view.record<uint32_t>((table.lookups ? table.lookups : table.slots) + step, what);
            if (lookup == 0) break;
            const Address slot = view.address(table.slots + step, 4, what);
            image.imports.push_back(
                {library, lookup & kByOrdinal ? format("#{}", lookup & 0xffff) : view.text(lookup + 2, what),
                 slot});
            store(slot, uint32_t{0});
            view.limit(std::ssize(image.imports), kMostSymbols, what);
        }
    }
}

void readThreadData(const ImageView& view, uint32_t offset, Image& image) {
    const char* what = "thread data";
    const auto table = view.record<ThreadTable>(offset, what);
    const Address base = image.pages.address();
    const uint32_t size = table.end - table.start;
    view.require(int64_t{size} + table.zeros < kLargestImage, what);
    image.threadData = {{size ? view.address(table.start - base, size, what) : base, size},
                        size + table.zeros,
                        view.address(table.indexSlot - base, 4, what)};
    for (Address next = table.callbacks; next != 0; next += 4) {
        const auto callback = view.record<Address>(next - base, what);
        if (callback == 0) break;
        image.initialisers.push_back(callback);
    }
}

}  // namespace

Image loadPe(const goldsrc::FileView& file) {
    const int64_t start = file.record<uint32_t>(0x3c, "headers");
    const auto header = file.record<Header>(start, "headers");
    file.require(header.signature == 0x4550, "headers");
    if (header.machine != kI386 || header.magic != kPe32) fail("{} is not for 32-bit x86", file.name());
    file.limit(header.imageSize, kLargestImage, "bytes in memory");

    Image image{std::string(file.name()), Platform::Windows, Pages(header.imageSize, header.base)};
    ImageView view(image);
    view.fill(0, file.slice(0, header.headersSize, "headers"), "headers");
    for (const Section& section :
         file.records<Section>(start + 24 + header.optionalSize, header.sectionCount, 96, "sections")) {
        const uint32_t size = section.size ? section.size : section.fileSize;
        const Address address = view.address(section.offset, size, "sections");
        if (section.fileSize != 0)
            view.fill(section.offset,
                      file.slice(section.fileOffset, std::min(size, section.fileSize), "sections"),
                      "sections");
        if (section.characteristics & kCodeOrExecutable) image.code.push_back({address, size});
    }

    if (const uint32_t distance = image.pages.address() - header.base) {
        if (header.characteristics & kRelocationsStripped)
            fail("{} can be loaded only at an address that is taken", file.name());
        relocate(view, header.relocations, distance);
    }
    if (header.exports.offset) readExports(view, header.exports, image);
    if (header.imports.offset) readImports(view, header.imports.offset, image);
    if (header.threadData.offset) readThreadData(view, header.threadData.offset, image);
    if (header.entry) image.initialisers.push_back(view.address(header.entry, 1, "headers"));
    return image;
}

}  // namespace fl::x86

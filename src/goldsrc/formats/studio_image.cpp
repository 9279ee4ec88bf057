// The file image that game libraries read in place. They index two of its tables past their ends, and read
// names on to a zero byte, so the image gets copies of those tables with zeros round them.
#include "goldsrc/formats/studio_file.h"

namespace fl::goldsrc {
namespace {

// The tentacle asks for 52 sequences by number, whatever model it has been given.
constexpr int kFewestSequences = 64;

}  // namespace

void mdl::padForGameLibraries(Bytes& image, std::string_view name) {
    const size_t fileBytes = image.size();
    const FileView file(image, name);
    const Header original = readHeader(file);
    const auto sequences = readTable<Sequence>(file, original.sequences, kMaxSequences, "sequences");
    const auto parts = readTable<BodyPart>(file, original.bodyParts, kMaxBodyParts, "body parts");

    // In the header they would change below, and no longer be the same as their copies.
    for (const Table table : {original.sequences, original.bodyParts})
        file.require(table.count == 0 || std::cmp_greater_equal(table.offset, sizeof(Header)), "tables");

    Header header = original;
    // A corpse whose model lacks its pose has sequence -1.
    header.sequences.offset = static_cast<int32_t>((fileBytes + 3) / 4 * 4 + sizeof(Sequence));
    header.bodyParts.offset = static_cast<int32_t>(
        header.sequences.offset + std::max(original.sequences.count, kFewestSequences) * sizeof(Sequence));
    // A body group one past the last passes the libraries' test, and they divide by what they find there.
    header.length = static_cast<int32_t>(header.bodyParts.offset + (parts.size() + 1) * sizeof(BodyPart));

    image.reserve(header.length);  // Or it would double.
    image.resize(header.length);
    std::ranges::copy(std::as_bytes(std::span(&header, 1)), image.begin());
    std::ranges::copy(std::as_bytes(std::span(sequences)), image.begin() + header.sequences.offset);
    std::ranges::copy(std::as_bytes(std::span(parts)), image.begin() + header.bodyParts.offset);
}

}  // namespace fl::goldsrc

// WAD3, the archive of a map's textures and of decals.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "core/base/files.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

class Wad {
public:
    Wad(Bytes file, std::string fileName);

    // Of its textures, in lower case and in the file's order.
    const std::vector<std::string>& names() const { return names_; }

    // Ignores case. Throws if that texture is damaged, which leaves the others usable.
    std::optional<IndexedImage> find(std::string_view name) const;

private:
    Bytes file_;
    std::string fileName_;
    std::vector<std::string> names_;
    std::unordered_map<std::string, int32_t> offsets_;
};

struct NamedImage {
    std::string name;
    IndexedImage image;
};

// Names have at most 15 letters, and sides are multiples of 16.
Bytes writeWad(const std::vector<NamedImage>& textures);

}  // namespace fl::goldsrc

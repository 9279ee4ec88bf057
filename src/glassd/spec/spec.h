// glassd.json, version 3: what Glass Shell wants drawn. docs/manual/glassd.md lists the fields.
#pragma once

#include <cstdint>

#include "core/base/files.h"
#include "glassd/spec/complaint.h"
#include "graphics/glass/description.h"

namespace fl::glassd {

constexpr size_t kMaxSpecBytes = size_t{1} << 20;

// Part of the interface that the camera must not take for the room, in a surface's px.
struct SurfaceMask {
    glass::RoundRect rect;
    float depthMetres = 0;
};

// What the spec says of a surface apart from its glass.
struct SurfaceSource {
    std::string overlayKey;           // Steam's overlay, which places it.
    std::optional<glass::Quad> quad;  // Places it instead.
    bool ownScale = false;            // Trust the overlay's size even where it disagrees with the window's.
    std::vector<SurfaceMask> masks;
    std::vector<std::string> droppedPlates;
};

struct Spec {
    int64_t sequence = 0;
    glass::Description description;
    std::vector<SurfaceSource> sources;  // One for each of the description's surfaces.
    std::vector<glass::Quad> masks;      // `right` and `down` are whole edges.
};

// Numbers out of range are clamped and bad items are skipped. Only a file that is unreadable, too large or
// not a JSON object throws. The spec is read again at every change, so each warning is logged only once.
class SpecReader {
public:
    Spec read(const Path& file);

    // `origin` names the text in errors.
    Spec parse(std::string_view text, std::string_view origin);

private:
    Warnings warnings_;
};

// A window with three slabs.
std::string_view demoSpec();

// A surface's name as it appears in overlay keys and file names. No two surfaces of a spec share one.
std::string safeName(std::string_view name);

}  // namespace fl::glassd

#include "glassd/spec/spec.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "glassd/spec/colour.h"
#include "graphics/glass/atlas.h"

namespace fl::glassd {
namespace {

using glass::Colour;
using glass::Material;
using glass::RoundRect;
using Json = nlohmann::json;

constexpr size_t kMaxNameBytes = 128;
constexpr size_t kMaxSurfaces = 32;
constexpr size_t kMaxMasks = 8;
constexpr float kMaxSurfacePx = 8192;

// Of all surfaces together, which bounds their memory. It is as much as 32 of Steam's windows.
constexpr float kMaxTotalPx = kMaxSurfacePx * kMaxSurfacePx;

constexpr float kDefaultUnitMetres = 0.369f;

// Any number is first held to this, which keeps all sums and squares of them finite.
constexpr float kHuge = 1e6f;

// A JSON value that may be absent or of the wrong type, in which case it reads as nothing.
class Field {
public:
    Field(const Json* value, const char* key, Warnings& warnings)
        : value_(value), key_(key), warnings_(&warnings) {}

    Field operator[](const char* key) const {
        if (!isObject()) return {nullptr, key, *warnings_};
        const auto found = value_->find(key);
        return {found != value_->end() ? &*found : nullptr, key, *warnings_};
    }

    bool isAbsent() const { return value_ == nullptr || value_->is_null(); }
    bool isObject() const { return value_ != nullptr && value_->is_object(); }
    bool isArray() const { return value_ != nullptr && value_->is_array(); }
    bool isNumber() const { return value_ != nullptr && value_->is_number(); }

    std::vector<Field> items() const {
        std::vector<Field> all;
        if (!isArray()) return all;
        for (const Json& item : *value_) all.emplace_back(&item, key_, *warnings_);
        return all;
    }

    float number(float otherwise, float least = -kHuge, float most = kHuge) const {
        return expectNumber() ? static_cast<float>(std::clamp<double>(value_->get<double>(), least, most))
                              : otherwise;
    }

    int64_t integer() const {
        constexpr double kExact = 9e15;
        return expectNumber() ? static_cast<int64_t>(std::clamp(value_->get<double>(), -kExact, kExact)) : 0;
    }

    // The spec's times are in milliseconds.
    std::optional<double> seconds() const {
        return expectNumber() ? std::optional(value_->get<double>() / 1000) : std::nullopt;
    }

    bool flag(bool otherwise) const {
        return expect(value_ != nullptr && value_->is_boolean(), "true or false") ? value_->get<bool>()
                                                                                  : otherwise;
    }

    std::string text(const char* otherwise = "") const {
        return value_ != nullptr && value_->is_string() ? value_->get<std::string>() : otherwise;
    }

    std::string id() const { return isNumber() ? value_->dump() : text(); }

    std::optional<Vec3> vector() const {
        const std::vector<Field> parts = items();
        if (parts.size() != 3 || !std::ranges::all_of(parts, &Field::isNumber)) return std::nullopt;
        return Vec3(parts[0].number(0), parts[1].number(0), parts[2].number(0));
    }

private:
    bool expect(bool fits, const char* kind) const {
        if (!fits && !isAbsent())
            warnings_->once(fl::format("ignored {}, which must be {} without quotes", key_, kind));
        return fits;
    }

    bool expectNumber() const { return expect(isNumber(), "a number"); }

    const Json* value_;
    const char* key_;
    Warnings* warnings_;
};

RoundRect readRect(Field item) {
    return {{item["x"].number(0), item["y"].number(0)}, {item["w"].number(0), item["h"].number(0)}};
}

// Nothing if less than a px of it is on the surface.
std::optional<RoundRect> readShape(Field item, IVec2 surfaceSize, float defaultRadius) {
    const RoundRect whole = readRect(item);
    const Vec2 corner = glm::max(whole.corner, 0.0f);
    const RoundRect shape{corner, glm::min(whole.end(), Vec2(surfaceSize)) - corner,
                          item["r"].number(defaultRadius)};
    return shape.shortSide() >= 1 ? std::optional(shape.withFittingRadius()) : std::nullopt;
}

std::optional<glass::Quad> readQuad(Field item, float shortestEdge, float longestEdge) {
    const std::optional<Vec3> origin = item["O"].vector();
    const std::optional<Vec3> right = item["U"].vector();
    const std::optional<Vec3> down = item["V"].vector();
    if (!origin || !right || !down) return std::nullopt;
    const auto [shorter, longer] = std::minmax({glm::length(*right), glm::length(*down)});
    const bool hasArea = glm::length(glm::cross(*right, *down)) > 0.01f * shorter * longer;
    if (shorter < shortestEdge || longer > longestEdge || !hasArea) return std::nullopt;
    return glass::Quad{*origin, *right, *down};
}

glass::Phase readPhase(Field item) {
    glass::Phase phase{.target = item["phase"].number(1, 0, 1),
                       .appear = item["appear"].text() == "materialize"};
    if (const auto seconds = item["phaseMs"].seconds()) phase.sweepSeconds = std::clamp(*seconds, 0.0, 10.0);
    if (phase.appear) phase.appearEpoch = item["appearAt"].seconds();
    return phase;
}

class Parser {
public:
    Parser(Warnings& warnings, Field root) : warnings_(warnings), root_(root) {
        const float unit = root["unitM"].number(0);
        if (unit > 0.01f && unit < 10) unitMetres_ = unit;
    }

    Spec spec() const {
        Spec spec{.sequence = root_["seq"].integer(),
                  .description = {.look = look(),
                                  .reduceMotion = root_["reduceMotion"].flag(false),
                                  .roomDim = root_["roomDim"].number(0, 0, 0.9f)}};
        for (const Field item : root_["masks"].items()) {
            const std::optional<glass::Quad> mask = readQuad(item, 0.0001f, 20);
            if (mask && hasRoom(spec.masks, kMaxMasks, "masks")) spec.masks.push_back(*mask);
        }

        std::set<std::string> names;
        float totalPx = 0;
        for (const Field item : root_["surfaces"].items()) {
            if (!hasRoom(spec.sources, kMaxSurfaces, "surfaces")) break;
            const std::string name = item["name"].text();
            const Vec2 size{item["texW"].number(0), item["texH"].number(0)};
            if (name.empty() || name.size() > kMaxNameBytes) {
                warnings_.once(
                    fl::format("skipped a surface: it needs a name of 1 to {} bytes", kMaxNameBytes));
            } else if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMaxSurfacePx) {
                warnings_.once(fl::format("skipped surface {}: texW and texH must be 1 to {}", safeName(name),
                                          kMaxSurfacePx));
            } else if (totalPx + size.x * size.y > kMaxTotalPx) {
                warnings_.once(fl::format("skipped surface {}: all together may have {} by {} px",
                                          safeName(name), kMaxSurfacePx, kMaxSurfacePx));
            } else if (!names.insert(safeName(name)).second) {
                warnings_.once(fl::format("skipped a second surface named {}", safeName(name)));
            } else {
                totalPx += size.x * size.y;
                glass::Surface& added = spec.description.surfaces.emplace_back(surface(item, name, size));
                readPlates(item["plates"], added, spec.sources.emplace_back(source(item)).droppedPlates);
            }
        }
        return spec;
    }

private:
    template <typename Item>
    bool hasRoom(const std::vector<Item>& list, size_t most, const char* what) const {
        if (list.size() < most) return true;
        warnings_.once(fl::format("skipped the {} after the first {}", what, most));
        return false;
    }

    Material materialNamed(const std::string& name) const {
        if (name == "panel") return Material::Panel;
        if (name == "thick") return Material::Thick;
        if (name == "liquid") return Material::Liquid;
        if (name == "clear") return Material::Clear;
        if (name != "window")
            warnings_.once(fl::format("the unknown material {} draws as window", safeName(name)));
        return Material::Window;
    }

    std::optional<Colour> colour(Field field) const {
        if (field.isAbsent()) return std::nullopt;
        const std::vector<Field> parts = field.items();
        if ((parts.size() == 3 || parts.size() == 4) && std::ranges::all_of(parts, &Field::isNumber)) {
            return Colour(parts[0].number(0, 0, 1), parts[1].number(0, 0, 1), parts[2].number(0, 0, 1),
                          parts.size() == 4 ? parts[3].number(1, 0, 1) : 1);
        }
        const std::optional<Colour> parsed = parseColour(field.text());
        if (!parsed) {
            const Json shown = field.text("(not text, nor 3 or 4 numbers)").substr(0, 64);
            warnings_.once("ignored the colour " +
                           shown.dump(-1, ' ', false, Json::error_handler_t::replace));
        }
        return parsed;
    }

    glass::Look look() const {
        const Field tune = root_["tune"];
        const std::optional<Colour> hue = colour(tune["hue"]);
        return {.dial = root_["dial"].number(0.5f, 0, 1),
                .refract = tune["refract"].number(1, 0, 2),
                .frost = tune["frost"].number(1, 0, 2),
                .light = tune["light"].number(1, 0, 2),
                .hue = hue.value_or(Colour(1)),
                .hueStrength = hue ? tune["hueK"].number(0.5f, 0, 1) : 0};
    }

    glass::Surface surface(Field item, const std::string& name, IVec2 size) const {
        const Material material = materialNamed(item["material"].text("window"));
        glass::Surface surface{.name = name,
                               .size = size,
                               .visible = item["visible"].flag(true),
                               .armed = item["armed"].flag(false),
                               .material = material,
                               .phase = readPhase(item),
                               .coverDepthMetres = item["coverDz"].number(0.001f, -0.5f, 0.5f) * unitMetres_,
                               .reservesAtlas = material == Material::Window,
                               .stereo = root_["stereo"].flag(true) && item["stereo"].flag(false)};
        readCover(item, surface);
        if (const std::optional<glass::Spring> spring = glass::findSpring(item["morph"]["token"].text())) {
            surface.morph = {*spring, item["morph"]["at"].seconds()};
        }
        if (const std::vector<Field> crop = item["crop"].items(); crop.size() == 2) {
            const Vec2 span{crop[0].number(0, 0, 1), crop[1].number(1, 0, 1)};
            if (span.y - span.x > 0.01f) surface.crop = span;
        }

        std::set<std::string> ids;
        for (const Field entry : item["slabs"].items()) {
            std::optional<glass::Slab> read = slab(entry, size);
            if (read && ids.insert(read->id).second) surface.slabs.push_back(std::move(*read));
        }
        // They are kept, so that the status can list them as dropped.
        if (surface.slabs.size() > glass::kMaxCells)
            warnings_.once(fl::format("the slabs after the first {} stay flat", glass::kMaxCells));
        return surface;
    }

    void readCover(Field item, glass::Surface& surface) const {
        const float radius = item["radius"].number(0, 0);
        for (const Field entry : item["shapes"].items()) {
            const std::optional<RoundRect> shape = readShape(entry, surface.size, radius);
            if (shape && hasRoom(surface.shapes, glass::kMaxCoverShapes, "shapes"))
                surface.shapes.push_back(*shape);
        }
        if (item["shapes"].isArray()) return;

        // A popup's texture is mostly transparent, and covering all of it would hide what is behind.
        if (surface.reservesAtlas) {
            surface.shapes.push_back(RoundRect{{}, surface.size, radius}.withFittingRadius());
        } else {
            warnings_.once(fl::format("surface {} has no cover: give it shapes", safeName(surface.name)));
        }
    }

    SurfaceSource source(Field item) const {
        SurfaceSource source{.overlayKey = item["overlayKey"].text(),
                             .quad = readQuad(item["quad"], 1e-6f, 1),
                             .ownScale = item["scaleFrom"].text() == "overlay"};
        for (const Field entry : item["masks"].items()) {
            const RoundRect rect = readRect(entry);
            const bool plausible = rect.shortSide() >= 1 && std::max(rect.size.x, rect.size.y) < 20000;
            if (plausible && hasRoom(source.masks, kMaxMasks, "masks")) {
                source.masks.push_back({rect, entry["dz"].number(0) * unitMetres_});
            }
        }
        return source;
    }

    void readPlates(Field list, glass::Surface& surface, std::vector<std::string>& dropped) const {
        const std::vector<Field> items = list.items();
        for (size_t index = 0; index < items.size(); ++index) {
            const Field item = items[index];
            const std::optional<RoundRect> shape = readShape(item, surface.size, kHuge);
            std::string id = item["id"].id().substr(0, kMaxNameBytes);
            if (id.empty()) id = fl::format("p{}", index);
            if (!shape || !hasRoom(surface.plates, glass::kMaxPlates, "plates")) {
                dropped.push_back(std::move(id));
                continue;
            }

            const std::string material = item["material"].text("liquid");
            const bool dim = material == "dim";
            surface.plates.push_back(
                {.id = std::move(id),
                 .shape = *shape,
                 .material = dim ? Material::Dim : materialNamed(material),
                 .phase = readPhase(item),
                 .tint = colour(item["tint"]).value_or(Colour()),
                 .fill = colour(item["fill"]).value_or(dim ? glass::dimFill() : Colour()),
                 .occluder = item["occluder"].flag(false),
                 .contactShadow =
                     item["shadow"].isNumber() ? std::optional(item["shadow"].number(0, 0, 1)) : std::nullopt,
                 .exitEpoch = item["exitAt"].seconds(),
                 .exitSeconds = item["exitMs"].number(150, 0, 2000) / 1000.0});
        }
    }

    std::optional<glass::Slab> slab(Field item, IVec2 surfaceSize) const {
        glass::Slab slab{.id = item["id"].id(),
                         .shape = readRect(item),
                         .positioned = item["x"].isNumber() && item["y"].isNumber(),
                         .shift = {item["ox"].number(0), item["oy"].number(0)},
                         .depthMetres = item["dz"].number(0.015f) * unitMetres_,
                         .phase = readPhase(item),
                         .tint = colour(item["tint"]).value_or(Colour()),
                         .fill = colour(item["fill"]).value_or(glass::dimFill()),
                         .hole = hole(item["hole"])};
        if (slab.id.empty() || slab.id.size() > kMaxNameBytes || slab.shape.shortSide() < 1)
            return std::nullopt;
        if (!slab.positioned) slab.shape.corner = (Vec2(surfaceSize) - slab.shape.size) / 2.0f;
        slab.shape.radius = item["r"].number(0, 0, slab.shape.shortSide() / 2);
        slab.phase.appearEpoch.reset();

        const std::string material = item["material"].text("liquid");
        slab.material = material == "dim"    ? Material::Dim
                        : material == "none" ? Material::None
                                             : materialNamed(material);
        return slab;
    }

    std::optional<glass::Hole> hole(Field item) const {
        if (!item.isObject() && !item.flag(false)) return std::nullopt;
        glass::Hole hole;
        hole.shadow = item["shadow"].number(hole.shadow, 0, 1);
        hole.shadowDrop = item["y"].number(hole.shadowDrop, -200, 200);
        hole.shadowBlur = item["blur"].number(hole.shadowBlur, 0, 400);
        hole.fill = colour(item["fill"]).value_or(Colour());
        if (const std::vector<Field> clip = item["clip"].items(); clip.size() == 4) {
            const Vec2 corner{clip[0].number(0), clip[1].number(0)};
            const RoundRect rect{corner, Vec2(clip[2].number(0), clip[3].number(0)) - corner};
            if (rect.shortSide() >= 1) hole.clip = rect;
        }
        const Field edges = item["edges"];
        hole.edges = {tones(edges["top"]), tones(edges["right"]), tones(edges["bottom"]),
                      tones(edges["left"])};
        return hole;
    }

    std::vector<Colour> tones(Field edge) const {
        std::vector<Field> items = edge.items();
        if (!edge.isArray() || (!items.empty() && items.front().isNumber())) items = {edge};
        std::vector<Colour> tones;
        for (const Field item : items) {
            const std::optional<Colour> tone = colour(item);
            if (tone && hasRoom(tones, glass::kMaxEdgeTones, "colours of an edge")) tones.push_back(*tone);
        }
        return tones;
    }

    Warnings& warnings_;
    Field root_;
    float unitMetres_ = kDefaultUnitMetres;
};

}  // namespace

Spec SpecReader::read(const Path& file) {
    return parse(asText(readFile(file, kMaxSpecBytes)), file.string());
}

Spec SpecReader::parse(std::string_view text, std::string_view origin) {
    if (text.substr(0, 4).find('\0') != std::string_view::npos)
        fail("{} is not UTF-8 text; save it as UTF-8", origin);
    Json root;
    try {
        root = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();  // "[json.exception.name] cause"
        fail("{} is not valid JSON:{}", origin, cause.substr(cause.find(']') + 1, 200));
    }
    if (!root.is_object()) fail("{} must hold a JSON object", origin);
    return Parser(warnings_, Field(&root, "the spec", warnings_)).spec();
}

std::string_view demoSpec() {
    return R"({"seq": 1, "surfaces": [{
        "name": "main", "overlayKey": "valve.steam.gamepadui.main", "texW": 1920, "texH": 1080, "radius": 81,
        "slabs": [
            {"id": "tabs", "x": -124, "y": 300, "w": 96, "h": 420, "r": 48, "dz": 0.025},
            {"id": "play", "x": 150, "y": 780, "w": 360, "h": 108, "r": 54, "dz": 0.041, "tint": "#0091ffb0"},
            {"id": "toolbar", "x": 660, "y": 1020, "w": 600, "h": 114, "r": 57, "dz": 0.041}]}]})";
}

std::string safeName(std::string_view name) {
    constexpr size_t kMaxKeyBytes = 100;
    std::string safe(name.substr(0, kMaxKeyBytes));
    const auto unsafe = [](char c) {
        return (toLower(c) < 'a' || toLower(c) > 'z') && (c < '0' || c > '9') && c != '.' && c != '-';
    };
    std::ranges::replace_if(safe, unsafe, '_');
    return safe;
}

}  // namespace fl::glassd

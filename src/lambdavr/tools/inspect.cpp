#include "lambdavr/tools/inspect.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "goldsrc/files/pak.h"
#include "goldsrc/formats/model_cache.h"

namespace fl::tools {
namespace {

using namespace goldsrc;
using Json = nlohmann::ordered_json;

Json toJson(Vec3 v) {
    return {v.x, v.y, v.z};
}

Json toJson(const Box& box) {
    return {toJson(box.min), toJson(box.max)};
}

template <typename Range, typename Describe>
Json listOf(const Range& items, const Describe& describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(Json(describe(item)));
    return list;
}

Json describePicture(std::string_view name, int width, int height) {
    return {{"name", name}, {"size", {width, height}}};
}

Json describeMap(const Bsp& bsp) {
    const auto texture = [](const MapTexture& one) {
        Json json = describePicture(one.name, one.size.x, one.size.y);
        json["embedded"] = !one.image.indices.empty();
        return json;
    };
    const auto entity = [](const MapEntity& one) {
        Json keys = Json::object();
        for (const auto& [key, value] : one.pairs) keys[key] = value;
        return keys;
    };
    return {{"kind", "map"},
            {"checksum", fl::format("{:08x}", bsp.checksum)},
            {"bounds", toJson(bsp.submodels[0].bounds)},
            {"faces", bsp.faces.size()},
            {"leaves", bsp.visibleLeafCount},
            {"brush_models", bsp.submodels.size() - 1},
            {"lit", !bsp.lighting.empty()},
            {"has_visibility", !bsp.visibility.empty()},
            {"wads", wadNames(bsp)},
            {"textures", listOf(bsp.textures, texture)},
            {"entities", listOf(bsp.entities, entity)}};
}

Json describeModel(const StudioModel& model) {
    const auto texture = [](const StudioTexture& one) {
        return describePicture(one.name, one.image.width, one.image.height);
    };
    const auto mesh = [&](const StudioMesh& one) {
        return Json{{"texture", model.textures[model.textureOf(one, 0)].name},
                    {"triangles", one.indices.size() / 3}};
    };
    const auto variant = [&](const BodyVariant& one) {
        return Json{{"name", one.name}, {"meshes", listOf(one.meshes, mesh)}};
    };
    const auto part = [&](const BodyPart& one) {
        return Json{{"name", one.name}, {"variants", listOf(one.variants, variant)}};
    };
    const auto bone = [](const Bone& one) { return Json{{"name", one.name}, {"parent", one.parent}}; };
    const auto attachment = [](const Attachment& one) {
        return Json{{"bone", one.bone}, {"position", toJson(one.position)}};
    };
    const auto sequence = [](const Sequence& one) {
        return Json{{"name", one.name},
                    {"frames", one.frameCount},
                    {"fps", one.framesPerSecond},
                    {"loops", one.loops}};
    };
    return {{"kind", "model"},
            {"bones", listOf(model.bones, bone)},
            {"attachments", listOf(model.attachments, attachment)},
            {"hitboxes", model.hitboxes.size()},
            {"sequences", listOf(model.sequences, sequence)},
            {"body_parts", listOf(model.bodyParts, part)},
            {"skins", model.skins.size()},
            {"textures", listOf(model.textures, texture)}};
}

Json describeSprite(const Sprite& sprite) {
    constexpr std::array kFacings{"parallel upright", "facing upright", "parallel", "oriented",
                                  "parallel oriented"};
    constexpr std::array kBlends{"normal", "additive", "index alpha", "alpha test"};
    return {{"kind", "sprite"},
            {"facing", kFacings.at(static_cast<size_t>(sprite.facing))},
            {"blend", kBlends.at(static_cast<size_t>(sprite.blend))},
            {"size", {sprite.size.x, sprite.size.y}},
            {"frames", sprite.frames.size()}};
}

Json describeWad(const Wad& wad) {
    const auto texture = [&](const std::string& name) {
        const IndexedImage image = wad.find(name).value_or(IndexedImage{});
        return describePicture(name, image.width, image.height);
    };
    return {{"kind", "wad"}, {"textures", listOf(wad.names(), texture)}};
}

Json describePak(const Path& file) {
    const auto entry = [](const PakEntry& one) { return Json{{"name", one.name}, {"bytes", one.size}}; };
    return {{"kind", "pak"}, {"files", listOf(readPakDirectory(file), entry)}};
}

// A model's other files may have any letter case.
Bytes readBeside(const Path& model, const std::string& name) {
    const std::string wanted = Path(name).filename();
    for (const Path& path : entriesOf(absolute(model).parent_path())) {
        if (equalsIgnoringCase(path.filename().native(), wanted)) return readFile(path, kMaxFileBytes);
    }
    fail("{} needs {} beside it", model.string(), wanted);
}

Json describe(const Path& file) {
    const std::string name = file.string();
    const Bytes start = readPakBytes(file, 0, 4);  // A PAK may be far larger than any other file.
    const std::string_view magic = asText(start);
    if (magic == "PACK") return describePak(file);

    Bytes bytes = readFile(file, kMaxFileBytes);
    if (magic.starts_with("WAD")) return describeWad(Wad(std::move(bytes), name));
    if (magic == "IDSP") return describeSprite(parseSprite(bytes, name));
    if (magic == "IDST") {
        return describeModel(parseStudioModel(
            std::move(bytes), name, [&](const std::string& other) { return readBeside(file, other); }));
    }
    if (magic[0] == 30 || toLower(name).ends_with(".bsp")) return describeMap(parseBsp(bytes, name));
    fail("{} is not a map, model, sprite, WAD or PAK", name);
}

}  // namespace

std::string inspect(const Path& file) {
    return describe(file).dump(2, ' ', false, Json::error_handler_t::replace);  // Names need not be UTF-8.
}

}  // namespace fl::tools

#include "lambdavr/game/client/entities/wardrobe.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/text.h"
#include "core/console/syntax.h"
#include "goldsrc/formats/studio_writer.h"
#include "lambdavr/game/client/entities/generated_model.h"

namespace fl::client::inline FL_WIDTH {
namespace {

using effects::Catalogue;

// The front end keeps each copy for good.
constexpr size_t kMostColouredCopies = 48;

bool isUsable(const abi::Model* model) {
    const goldsrc::Model* source = Catalogue::sourceOf(model);
    return source != nullptr && source->studio && !source->standIn;
}

// Where in a texture's palette the top colour begins, where the bottom one does, and where that ends.
// "Remap1_000_063_127.bmp" gives the first entry, and the last of each.
std::optional<glm::ivec3> colourRangesOf(const goldsrc::StudioTexture& texture) {
    const std::string name = toLower(texture.name);
    if (name == "dm_base.bmp") return glm::ivec3(160, 192, 224);
    if (!name.starts_with("remap") || name.size() < 18) return std::nullopt;
    const auto number = [&](size_t place) {
        return static_cast<int>(confine(console::parseNumber(name.substr(place, 3)), 0.0f, 255.0f));
    };
    return glm::ivec3(number(7), number(11) + 1, number(15) + 1);
}

// It keeps its brightness and saturation. The hues go once round from red.
goldsrc::Rgb8 withHue(goldsrc::Rgb8 colour, uint8_t hue) {
    const auto [least, most] = std::minmax({colour.r, colour.g, colour.b});
    const Vec3 sixths = glm::mod(static_cast<float>(hue) / 255 * 6 + Vec3(0, 4, 2), 6.0f);
    const glm::vec<3, uint8_t> bytes(
        glm::mix(Vec3(least), Vec3(most), glm::clamp(glm::abs(sixths - 3.0f) - 1.0f, 0.0f, 1.0f)));
    return {bytes.r, bytes.g, bytes.b};
}

goldsrc::ModelPtr recoloured(const goldsrc::Model& model, uint8_t top, uint8_t bottom) {
    goldsrc::StudioModel copy = stillCopyOf(*model.studio);
    for (goldsrc::StudioTexture& texture : copy.textures) {
        const glm::ivec3 ranges = colourRangesOf(texture).value_or(glm::ivec3(0));
        goldsrc::Palette& palette = texture.image.palette;
        for (int entry = ranges[0]; entry < std::max(ranges[1], ranges[2]); ++entry)
            palette[entry] = withHue(palette[entry], entry < ranges[1] ? top : bottom);
    }
    return generatedModel(model.name, copy);
}

struct Block {
    int bone;
    Box box;
    goldsrc::Rgb8 colour;
};

constexpr goldsrc::Rgb8 kSuit{232, 150, 36};
constexpr goldsrc::Rgb8 kChalk{214, 212, 202};
constexpr goldsrc::Rgb8 kCoal{48, 50, 56};

goldsrc::ModelPtr modelOf(std::string name, std::vector<goldsrc::Bone> bones,
                          std::initializer_list<Block> blocks) {
    constexpr int kSide = 8;
    goldsrc::StudioModel model{.bones = std::move(bones),
                               .sequences = {{.name = "still"}},
                               .bodyParts = {{.variants = {{}}}},
                               .skins = {{}}};
    for (const auto& [bone, box, colour] : blocks) {
        const auto slot = static_cast<int>(model.textures.size());
        goldsrc::StudioTexture texture{.name = colour == kSuit ? "remap1_000_000_000" : "plain",
                                       .image = {kSide, kSide, std::vector<uint8_t>(size_t{kSide} * kSide)}};
        texture.image.palette[0] = colour;
        model.textures.push_back(std::move(texture));
        model.skins[0].push_back(slot);
        addBox(model.bodyParts[0].variants[0].meshes.emplace_back(goldsrc::StudioMesh{.skinSlot = slot}), box,
               bone, Vec2(kSide));
    }
    return generatedModel(std::move(name), model);
}

}  // namespace

Wardrobe::Outfit Wardrobe::outfitOf(int slot, const abi::Model* usual) {
    const Roster::Player* player = roster_.find(slot);
    const abi::Model* chosen = player != nullptr ? chosenBy(slot) : nullptr;
    const abi::Model* posed = chosen != nullptr ? chosen : isUsable(usual) ? usual : dummy();
    const goldsrc::Model& source = *Catalogue::sourceOf(posed);
    return {posed, player != nullptr ? inColours(source, player->topColour, player->bottomColour) : &source,
            chosen != nullptr};
}

const abi::Model* Wardrobe::chosenBy(int slot) {
    const std::string_view wished = roster_.find(slot)->model;
    auto& [name, model] = chosen_[slot];
    if (name == wished) return model;
    name = wished;
    const bool isPlain = name.find_first_of("/\\") == std::string::npos && !name.starts_with('.');
    model = isPlain ? models_.load(fl::format("models/player/{0}/{0}.mdl", name)) : nullptr;
    if (!isUsable(model)) model = nullptr;
    return model;
}

const goldsrc::Model* Wardrobe::inColours(const goldsrc::Model& model, uint8_t top, uint8_t bottom) {
    if (top == 0 && bottom == 0) return &model;
    if (const auto found = coloured_.find(std::tie(model.name, top, bottom)); found != coloured_.end())
        return found->second != nullptr ? found->second : &model;
    if (coloured_.size() == kMostColouredCopies) return &model;

    const goldsrc::Model*& copy = coloured_[{model.name, top, bottom}];
    const auto takesColour = [](const goldsrc::StudioTexture& texture) {
        return colourRangesOf(texture).has_value();
    };
    try {
        if (std::ranges::any_of(model.studio->textures, takesColour))
            copy = Catalogue::sourceOf(models_.keep(recoloured(model, top, bottom)));
    } catch (const Error& error) {
        logWarning("{} keeps its own colours: {}", model.name, error.what());
    }
    return copy != nullptr ? copy : &model;
}

const abi::Model* Wardrobe::dummy() {
    enum Part { Torso, Head };
    if (dummy_ == nullptr)
        dummy_ = models_.keep(modelOf("dummy", {{"torso"}, {"head", Torso, {0, 0, 24}}},
                                      {{Head, {{-3.5f, -3.6f, 0}, {4.5f, 3.6f, 9}}, kChalk},
                                       {Head, {{2, -3.8f, 2.8f}, {5.2f, 3.8f, 6}}, kCoal},
                                       {Torso, {{-4, -8, 11}, {4, 8, 22}}, kSuit},
                                       {Torso, {{-3, -5.5f, -2}, {3, 5.5f, 11}}, kCoal}}));
    return dummy_;
}

const goldsrc::Model& Wardrobe::mitten() {
    if (mitten_ == nullptr)
        mitten_ = models_.keep(modelOf("mitten", {{"fist"}},
                                       {{0, {{-2, -1.4f, -1.8f}, {1.8f, 1.4f, 1.6f}}, kCoal},
                                        {0, {{-5, -1.2f, -1.4f}, {-2, 1.2f, 1.2f}}, kChalk}}));
    return *Catalogue::sourceOf(mitten_);
}

}  // namespace fl::client::inline FL_WIDTH

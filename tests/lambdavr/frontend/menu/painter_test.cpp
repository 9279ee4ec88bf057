// Pictures of the menu, as the GPU draws them.
#include "lambdavr/frontend/menu/painter.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "desk.h"
#include "graphics/glass/material.h"
#include "graphics/gpu/transfer.h"
#include "lambdavr/frontend/menu/mark_atlas.h"

namespace fl::menu {
namespace {

using Keys = controls::MenuKeys;

constexpr VkExtent2D kSize{kPanelWidth, kPanelHeight};

class Easel {
public:
    explicit Easel(VkFormat format = VK_FORMAT_R8G8B8A8_UNORM)
        : painter_(device_, format, 2),
          target_(device_,
                  {format, kSize, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}) {}

    // The eye and the panel are turned and moved together, which must make no difference.
    void setLevel(const Image& level) {
        gpu::Uploader uploader(device_);
        const gpu::Texture texture =
            uploader.texture({VK_FORMAT_R8G8B8A8_UNORM,
                              {static_cast<uint32_t>(level.width), static_cast<uint32_t>(level.height)}},
                             level.bytes());
        uploader.finish();
        const Pose eye{glm::angleAxis(2.0f, Vec3(0, 1, 0)), {1, 1.6f, -2}};
        const Pose panel = eye * Pose{.position = {0, 0, -kPanelDistanceMetres}};
        gpu::runNow(device_, [&](VkCommandBuffer commands) {
            painter_.setBackdrop(commands, slot_, {texture.view(), eye, {-0.9f, 0.9f, 0.9f, -0.9f}, panel});
        });
    }

    Image paint(const Panel& panel) {
        slot_ = 1 - slot_;
        gpu::runNow(device_, [&](VkCommandBuffer commands) {
            gpu::transition(commands, target_, gpu::Use::None, gpu::Use::ColourTarget,
                            gpu::Contents::Discard);
            painter_.record(commands, slot_, panel, target_.view());
        });
        return gpu::download(device_, target_, kSize, gpu::Use::ColourTarget);
    }

private:
    gpu::Device device_;
    Painter painter_;
    gpu::Texture target_;
    size_t slot_ = 0;
};

Vec3 colourAt(const Image& image, Vec2 point) {
    const Rgba8 pixel = image.at(static_cast<int>(point.x), static_cast<int>(point.y));
    return Vec3(pixel.r, pixel.g, pixel.b) / 255.0f;
}

float contrastOf(Vec3 a, Vec3 b) {
    const float first = glass::luminance(glass::toLinear(a)) + 0.05f;
    const float second = glass::luminance(glass::toLinear(b)) + 0.05f;
    return std::max(first / second, second / first);
}

bool isAmber(Vec3 colour) {
    return colour.r > 0.9f && colour.b < 0.3f;
}

// Calls `visit` on each page, filled as a player's would be.
void tour(Desk& desk, const std::function<void(const std::string&)>& visit) {
    desk.defineSettings();
    for (int age = 0;
         const char* name : {"quick", "save 12", "autosave", "Před bossem; quit", "save 11", "save 10"})
        desk.addSave(name, age++, "c2a5", name[0] != 'a');
    desk.addGame(desk.data, "gearbox", "game \"Opposing Force\"\ngamedll \"dlls\\opfor.dll\"",
                 {"maps/c0a0.bsp"});
    desk.addGame(desk.home, "hunger", "game \"They Hunger\"", {});
    desk.log = {"Saved quick.sav", "> give weapon_crowbar", "warning: unknown command \"gove\"",
                "vr_haptics is \"1\""};

    for (const auto& [name, text] :
         {std::pair("name", "Amber Fox"), {"model", "gordon"}, {"topcolor", "30"}, {"bottomcolor", "150"}})
        desk.console.cvars().define(name, text);
    desk.together.nearby = {{"Silver Owl", "Half-Life", false, 2, 8}, {"Ada", "Opposing Force", true, 5, 16}};

    desk.press(&Keys::toggle);
    do {
        std::string name = desk.panel->page;
        std::ranges::replace(name, '/', '-');
        visit(name);
        desk.press(&Keys::nextTab);
    } while (desk.panel->page != "home");

    desk.goTo("controls/playing");
    desk.console.cvars().define("vr_bind_jump", "frame:y");
    desk.activate("rebind");
    visit("actions");
    desk.activate("action:jump");
    visit("inputs");
    for (int view = 0; view < 2; ++view) desk.press(&Keys::back);
    for (const input::Controller controller : {input::Controller::Index, input::Controller::Keyboard}) {
        desk.controller = controller;
        desk.settle();
        visit(fl::format("controls-{}", static_cast<int>(controller)));
    }
    desk.host();
    desk.together.requests = {{1, "Alan"}};
    desk.together.portFailure = "no router answered: forward UDP port 27415 to this machine in its settings";
    for (const std::string tab : {"players", "invite"}) {
        desk.goTo("together/" + tab);
        visit("together-" + tab);
    }
    desk.together = {};
    desk.goTo("home");
    desk.activate("quit");
    visit("question");
    desk.press(&Keys::back);
    desk.levelRunning = false;
    desk.menu.notice("The level cannot be loaded",
                     "maps/c1a1.bsp is truncated: verify the game's files in Steam, "
                     "and then load your last save.");
    desk.settle();
    visit("notice");
    desk.press(&Keys::back);
    visit("main");
}

TEST(Painter, DrawsEveryLabelOfEveryPage) {
    Desk desk;
    Easel easel;
    tour(desk, [&](const std::string& name) {
        const Image image = easel.paint(*desk.panel);
        writePng(desk.folder / (name + ".png"), image);
        EXPECT_EQ(image.at(0, 0).a, 0) << name;
        EXPECT_EQ(image.at(kPanelWidth / 2, 20).a, 255) << name;
        for (const Label& label : desk.panel->labels) {
            float nearest = 1;
            for (int y = -12; y <= 14; ++y) {
                for (int x = 0; x < static_cast<int>(label.rect.size.x); ++x) {
                    const Vec2 point(label.rect.corner.x + static_cast<float>(x),
                                     label.rect.centre().y + static_cast<float>(y));
                    nearest = std::min(nearest, glm::distance(colourAt(image, point), Vec3(label.colour)));
                }
            }
            EXPECT_TRUE(label.text.empty() || nearest < 0.2f) << name << ": " << label.text;
        }
    });
}

// The focused control is hovered too, which makes it lighter still.
void expectLegible(Desk& desk, Easel& easel, const std::string& name) {
    desk.pointAt(desk.find(desk.panel->focus)->rect.centre());
    Panel bare = *desk.panel;
    bare.labels.clear();
    bare.cursor.reset();
    const Image image = easel.paint(bare);
    for (const Label& label : desk.panel->labels) {
        float least = 21;
        for (int x = 0; x < static_cast<int>(label.rect.size.x); x += 4) {
            const Vec2 point(label.rect.corner.x + static_cast<float>(x), label.rect.centre().y);
            least = std::min(least, contrastOf(colourAt(image, point), Vec3(label.colour)));
        }
        EXPECT_GE(least, 4.5f) << name << ": " << label.text;
    }
}

TEST(Painter, KeepsAllTextLegibleOverBrightLevels) {
    Desk desk;
    Easel easel;
    easel.setLevel(Image(4, 4, {255, 255, 255, 255}));
    tour(desk, [&](const std::string& name) { expectLegible(desk, easel, name); });

    // A lamp in the dark, which the material brightens further.
    desk.goTo("new");
    for (const Rgba8 colour : {Rgba8{255, 255, 255, 255}, Rgba8{255, 255, 0, 255}, Rgba8{0, 255, 0, 255}}) {
        Image level(16, 16, {0, 0, 0, 255});
        for (int y = 6; y < 9; ++y) std::fill_n(&level.at(6, y), 3, colour);
        easel.setLevel(level);
        expectLegible(desk, easel, "lamp");
    }
}

TEST(Painter, ShowsTheLevelThroughTheGlassTheRightWayRound) {
    Desk desk;
    desk.press(&Keys::toggle);
    Easel easel;
    easel.paint(*desk.panel);
    easel.paint(*desk.panel);

    // Red at the top left, blue to its right, and green below.
    Image level(64, 64, {0, 160, 0, 255});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 64; ++x) level.at(x, y) = x < 32 ? Rgba8{220, 0, 0, 255} : Rgba8{0, 0, 255, 255};
    }
    easel.setLevel(level);
    for (int slot = 0; slot < 2; ++slot) {
        const Image image = easel.paint(*desk.panel);
        writePng(desk.folder / "level.png", image);
        for (int channel = 0; const Vec2& point : {Vec2(300, 30), Vec2(700, 800), Vec2(1200, 70)}) {
            const Vec3 colour = colourAt(image, point);
            EXPECT_GT(colour[channel], 1.2f * std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3]));
            ++channel;
        }
    }
}

TEST(Painter, MovesTheFocusRingAndPutsTheCursorUnderThePointer) {
    Desk desk;
    Easel easel;
    desk.goTo("new");
    const auto ringOf = [&](const char* item) { return desk.find(item)->rect.corner + Vec2(200, -2); };
    const Image before = easel.paint(*desk.panel);
    EXPECT_TRUE(isAmber(colourAt(before, ringOf("medium"))));
    EXPECT_FALSE(isAmber(colourAt(before, ringOf("hard"))));

    desk.press(&Keys::down);
    const Vec2 pointer(900, 820);
    desk.pointAt(pointer);
    const Image after = easel.paint(*desk.panel);
    EXPECT_FALSE(isAmber(colourAt(after, ringOf("medium"))));
    EXPECT_TRUE(isAmber(colourAt(after, ringOf("hard"))));
    for (const Vec2& offset : {Vec2(9, 0), Vec2(-10, 0), Vec2(0, 9), Vec2(0, -10)})
        EXPECT_GT(colourAt(after, pointer + offset).b, 0.95f);
}

TEST(Painter, DrawsASavesPictureIntoABgraTarget) {
    Desk desk;
    desk.addSave("quick", 0);
    desk.goTo("load");
    const Image image = Easel(VK_FORMAT_B8G8R8A8_UNORM).paint(*desk.panel);
    const IVec2 corner(desk.find("save:quick")->rect.corner);
    EXPECT_EQ(image.at(corner.x + 100, corner.y + 30), (Rgba8{200, 140, 60, 255}));
    EXPECT_EQ(image.at(corner.x + 100, corner.y + 110), (Rgba8{60, 110, 150, 255}));
}

TEST(MarkAtlas, StartsAfreshWhenItIsFull) {
    MarkAtlas atlas;
    for (int count = 0; count < 200; ++count) {
        const Rgba8 colour{static_cast<uint8_t>(count), 1, 2, 255};
        const Panel panel{.shapes = {{.picture = std::make_shared<const Image>(192, 108, colour)}}};
        const IVec2 last(atlas.marksOf(panel).front().endTexel - 1.0f);
        ASSERT_EQ(atlas.image().at(last.x, last.y), colour);
        const MarkAtlas::Rows changed = atlas.takeChangedRows();
        ASSERT_TRUE(changed.first <= last.y - 107 && changed.end > last.y);
    }
}

}  // namespace
}  // namespace fl::menu

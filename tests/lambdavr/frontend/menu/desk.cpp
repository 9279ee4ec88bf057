#include "desk.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/frontend/menu/settings.h"
#include "lambdavr/frontend/storage/picture.h"
#include "lambdavr/link/saves/save_file.h"
#include "support/library_header.h"

namespace fl::menu {

using Keys = controls::MenuKeys;

Desk::Desk(Means by)
    : means(by),
      console([](std::string_view) { return std::nullopt; }),
      files(mountHalfLife()),
      menu(console, files, {savesFolder(), data, home, builtIn, downloads, [this] { return log; }}) {
    console.setFallback([this](const console::Command& command) {
        FL_ASSERT(command.fromPlayer);  // Or the engine would refuse `game`.
        commands.push_back(command.words);
    });
}

goldsrc::FileSystem Desk::mountHalfLife() const {
    addGame(data, "valve", "game \"Half-Life\"",
            {"maps/c0a0.bsp", "maps/t0a0.bsp", "models/player/gordon/gordon.mdl", "dlls/hl"});
    addGame(builtIn, "range", "game \"Framelight Range\"\nstartmap range", {"maps/range.bsp", "dlls/hl"});
    return {data, home, "valve"};
}

void Desk::addGame(const Path& root, const std::string& name, const std::string& list,
                   const Words& contents) const {
    writeFile(root / name / "liblist.gam", asBytes(list));
    for (const std::string& file : contents)
        writeFile(root / name / (file == "dlls/hl" ? goldsrc::parseGameInfo(name, "").serverLibrary : file),
                  test::libraryHeader());
}

void Desk::defineSettings() {
    for (const SettingsTab& tab : settingsTabs()) {
        for (const Setting& setting : tab.settings) {
            const auto* slider = std::get_if<Slider>(&setting.control);
            const auto* choice = std::get_if<Choice>(&setting.control);
            console.cvars().define(setting.variable, "0");
            if (slider) console.cvars().set(setting.variable, (slider->least + slider->most) / 2);
            if (choice) console.cvars().set(setting.variable, choice->values.front());
        }
    }
}

void Desk::host() {
    console.cvars().define("mp_friendlyfire", "0");
    together = {.part = Together::Part::Host,
                .game = {.invitation = "invitation"},
                .players = {{"Amber Fox", 1, 0, true}, {"Ada", 2, 7}, {"Grace", 0, 9}}};
}

void Desk::addSave(const std::string& name, int age, const std::string& map, bool picture) const {
    const saves::LibraryData library{.tokens = {""}};
    saves::SavedGame game{
        .globalState = library,
        .levels = {{.map = map, .library = library, .entities = {{"worldspawn"}, {"player"}}}}};
    if (picture) {
        Image view(16, 9, {static_cast<uint8_t>(60 + 50 * age), 140, 200, 255});
        std::fill_n(&view.at(0, 6), 3 * view.width, Rgba8{150, 110, 60, 255});
        saves::addPicture(game.sections, view);
    }
    const Path path = savesFolder() / (name + ".sav");
    writeFile(path, saves::writeSave(game));
    // The middle of November 2023, in every time zone.
    const std::chrono::sys_seconds written{std::chrono::seconds(1'700'000'000 - 60 * age)};
    last_write_time(path, std::chrono::file_clock::from_sys(written));
}

void Desk::step(Input input) {
    input.controller = controller;
    input.together = together;
    input.levelRunning = input.canSave = levelRunning;
    panel = menu.update(input);
    console.runQueued();
}

void Desk::run(const Input& input) {
    step(input);
    const Input held{.keys = {.clicking = input.keys.clicking}, .pointer = input.pointer};

    // Pages finish one slow thing a frame, which need not show.
    for (int frames = 0, still = 0; still < 7; ++frames) {
        if (frames == 100) fail("the panel never holds still");
        const std::shared_ptr<const Panel> before = panel;
        step(held);
        still = panel == before ? still + 1 : 0;
    }
}

void Desk::press(bool Keys::* key) {
    Input input;
    input.keys.*key = true;
    run(input);
}

void Desk::pointAt(Vec2 pixel, bool clicking) {
    run({.keys = {.clicking = clicking}, .pointer = pixel / Vec2(kPanelWidth, kPanelHeight)});
}

void Desk::type(const std::string& text) {
    run({.typed = text});
}

const Item* Desk::find(const std::string& item) const {
    const auto found = std::ranges::find(panel->items, item, &Item::name);
    return found != panel->items.end() ? &*found : nullptr;
}

const Item& Desk::require(const std::string& item) const {
    if (find(item) == nullptr) fail("the page {} has no {}", panel->page, item);
    return *find(item);
}

bool Desk::shows(std::string_view text) const {
    return std::ranges::any_of(
        panel->labels, [&](const Label& label) { return label.text.find(text) != std::string::npos; });
}

void Desk::click(const std::string& item) {
    const Vec2 middle = require(item).rect.centre();
    pointAt(middle, true);
    pointAt(middle);
}

void Desk::goTo(const std::string& page) {
    if (menu.isOpen()) {
        settle();
    } else {
        press(&Keys::toggle);
    }
    if (means == Means::Pointer) return click("tab:" + page);
    for (int turns = 0; !panel->page.starts_with(page); ++turns) {
        if (turns == 20) fail("the bumper never reaches {}", page);
        press(&Keys::nextTab);
    }
}

void Desk::reach(const std::string& item) {
    if (means == Means::Pointer) return pointAt(require(item).rect.centre());
    for (int presses = 0; panel->focus != item; ++presses) {
        if (presses == 30) fail("the arrows never reach {}", item);
        const Vec2 way = require(item).rect.centre() - require(panel->focus).rect.centre();
        const bool sameRow = std::abs(way.y) < 1;
        press(sameRow ? (way.x > 0 ? &Keys::right : &Keys::left) : (way.y > 0 ? &Keys::down : &Keys::up));
    }
}

void Desk::activate(const std::string& item) {
    if (means == Means::Pointer) return click(item);
    reach(item);
    press(&Keys::confirm);
}

void Desk::adjust(const std::string& row, const std::string& words, bool Keys::* direction) {
    if (means == Means::Pointer) return click(row + "=" + words);
    reach(row);
    press(direction);
}

}  // namespace fl::menu

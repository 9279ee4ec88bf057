// Loading and saving.
#include "core/base/text.h"
#include "lambdavr/frontend/menu/icons.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/save_shelf.h"
#include "lambdavr/frontend/menu/scroller.h"
#include "lambdavr/frontend/storage/picture.h"

namespace fl::menu {
namespace {

constexpr size_t kRowsShown = 5;

class SavesPage : public Page {
public:
    SavesPage(Context& context, SaveShelf& shelf, bool saving)
        : context_(context), shelf_(shelf), saving_(saving) {}

    void enter() override {
        shelf_.rescan();
        scroller_.toStart();
    }

    void update() override { shelf_.update(context_.input.seconds); }

    void layOut(Form& form) override {
        form.title(saving_ ? "Save" : "Load");
        const std::vector<SaveShelf::Save>& saves = shelf_.saves();
        if (const std::string_view excuse = whyNot(); !excuse.empty()) {
            form.text(excuse, kBody, Style::Body, kGrey, Align::Centre);
            return;
        }
        const size_t first = saving_ ? 1 : 0;
        const auto nameOf = [&](size_t row) {
            return row < first ? "new-save" : "save:" + saves[row - first].name;
        };
        scroller_.layOutList(form, first + saves.size(), kRowsShown, nameOf,
                             [&](size_t row, const Rect& rect) {
                                 if (row < first) return addNewSave(form, {nameOf(row), rect});
                                 addSave(form, saves[row - first], {nameOf(row), rect});
                             });
    }

private:
    std::string_view whyNot() const {
        if (!context_.input.together.allowsSaves())
            return context_.input.together.game.deathmatch ? "A deathmatch has no saves."
                                                           : "The host saves and loads for everyone.";
        if (saving_) return context_.input.canSave ? "" : "There is no game to save now.";
        return shelf_.saves().empty() ? "This game has no saves yet." : "";
    }

    static Rect contentsOf(const Rect& row) { return row.grownBy((saves::kPictureHeight - row.size.y) / 2); }

    void addNewSave(Form& form, Control control) {
        Rect area = contentsOf(control.rect);
        form.plate(control.rect);
        control.press = [this] { context_.issueAndClose({"save", shelf_.freshName()}); };
        form.add(std::move(control));
        const Rect frame = cutLeft(area, saves::kPictureWidth, kPadding);
        form.fill(frame, 12, kAmber);
        drawIcon(form, Icon::Plus, frame.centre(), kInk);
        form.text("New save", area, Style::Strong);
    }

    void addSave(Form& form, const SaveShelf::Save& save, Control control) {
        Rect whole = control.rect;
        cutRight(control.rect, 92);
        const Rect area = contentsOf(control.rect);
        form.plate(control.rect);
        control.press = [this, save] {
            if (!saving_) return context_.issueAndClose({"load", save.name});
            ask("Overwrite", save, [this, save] { context_.issueAndClose({"save", save.name}); });
        };
        form.add(std::move(control));
        shelf_.draw(form, save, area, titleOf(save));

        addBin(form, whole, "delete:" + save.name,
               [this, save] { ask("Delete", save, [this, save] { shelf_.remove(save.name); }); });
    }

    void ask(const std::string& verb, const SaveShelf::Save& save, Action agree) {
        context_.dialogs.push_back({verb + " this save?",
                                    fl::format("“{}” will be lost for good.", titleOf(save)), verb,
                                    std::move(agree)});
    }

    Context& context_;
    SaveShelf& shelf_;
    bool saving_;
    Scroller scroller_;
};

}  // namespace

std::unique_ptr<Page> makeLoadPage(Context& context, SaveShelf& saves) {
    return std::make_unique<SavesPage>(context, saves, false);
}

std::unique_ptr<Page> makeSavePage(Context& context, SaveShelf& saves) {
    return std::make_unique<SavesPage>(context, saves, true);
}

}  // namespace fl::menu

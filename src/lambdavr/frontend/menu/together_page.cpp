// Playing together. Its tabs are those that suit the player's part.
#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/together_tabs.h"

namespace fl::menu {
namespace {

using Part = Together::Part;

std::vector<std::string_view> tabsFor(Part part) {
    switch (part) {
        case Part::Alone: return {"Host", "Join", "You"};
        case Part::Joining: return {"Join", "You"};
        case Part::Guest: return {"Players", "You"};
        default: return {"Players", "Invite", "You"};
    }
}

class TogetherPage : public Page {
public:
    explicit TogetherPage(Context& context) : context_(context) {
        pages_["Host"] = makeHostTab(context);
        pages_["Join"] = makeJoinTab(context);
        pages_["Players"] = makePlayersTab(context);
        pages_["Invite"] = makeInviteTab(context);
        pages_["You"] = makeYouTab(context);
    }

    void enter() override { show(tabs().front()); }

    void update() override { page().update(); }

    bool turnTab(int direction) override {
        const size_t next = index() + direction;
        if (next >= tabs().size()) return false;
        show(tabs()[next]);
        return true;
    }

    bool goBack() override { return page().goBack(); }

    void layOut(Form& form) override {
        if (index() == tabs().size()) enter();
        form.panel.page += "/" + toLower(tab_);
        addTabs(form, tabs(), index(), [this, all = tabs()](size_t tab) { show(all[tab]); });
        page().layOut(form);
    }

private:
    std::vector<std::string_view> tabs() const { return tabsFor(context_.input.together.part); }
    Page& page() const { return *pages_.at(tab_); }

    size_t index() const {
        const std::vector<std::string_view> all = tabs();
        return std::ranges::find(all, tab_) - all.begin();
    }

    void show(std::string_view tab) {
        tab_ = tab;
        page().enter();
    }

    Context& context_;
    std::map<std::string_view, std::unique_ptr<Page>> pages_;
    std::string_view tab_ = "Host";
};

}  // namespace

std::unique_ptr<Page> makeTogetherPage(Context& context) {
    return std::make_unique<TogetherPage>(context);
}

}  // namespace fl::menu

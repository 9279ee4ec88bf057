// Both ends of an invitation. A headset has no clipboard, so there it passes as a file in Downloads.
#include "core/base/text.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/scroller.h"
#include "lambdavr/frontend/menu/together_tabs.h"

namespace fl::menu {
namespace {

constexpr std::string_view kFileStem = "lambdavr-invitation";
constexpr size_t kMaxFileBytes = 2048;

bool hasClipboard(const Context& context) {
    return context.input.controller == input::Controller::Keyboard;
}

// A browser numbers those after the first.
Path newestInvitationIn(const Path& folder) {
    std::pair newest(std::filesystem::file_time_type::min(), Path());
    for (const std::filesystem::directory_entry& entry : entriesOf(folder)) {
        if (std::error_code ignored; toLower(entry.path().filename().native()).starts_with(kFileStem))
            newest = std::max(newest, {entry.last_write_time(ignored), entry.path()});
    }
    return newest.second;
}

class InviteTab : public Page {
public:
    explicit InviteTab(Context& context) : context_(context) {}

    void enter() override { copied_ = saved_ = ""; }

    void layOut(Form& form) override {
        const Together& together = context_.input.together;
        const std::string& invitation = together.game.invitation;
        Rect area = kBody;
        Rect advice = inset(cutTop(area, 100), kPadding, kGap);
        form.paragraph(
            "Friends on your network find this game under Play together. Others need the router's port, and "
            "then the invitation. Whoever has that can join.",
            advice, Style::Small, kGrey);

        addCard(form, area, Icon::Globe, portLink(together.port));
        if (hasClipboard(context_))
            addCard(form, area, Icon::Copy,
                    {"copy", "Copy the invitation",
                     copied_ == invitation ? "Copied" : "To paste into a message", [this] { copy(); }});
        addCard(form, area, Icon::Save,
                {"save-invitation", "Save the invitation",
                 saved_ == invitation ? fl::format("It is {}.txt in Downloads", kFileStem)
                                      : "As a file in Downloads, to send to a friend",
                 [this] { save(); }});
        form.firstFocus = hasClipboard(context_) ? "copy" : "save-invitation";
        area = inset(area, kPadding, kGap);
        if (!together.portFailure.empty())
            form.paragraph(capitalised(together.portFailure), area, Style::Small, kCaution);
    }

private:
    Link portLink(Together::Port port) {
        if (port == Together::Port::Closed)
            return {"port", "Open the router's port", "For friends on the internet, until you stop hosting",
                    [this] { context_.issue({"open_port", "1"}); }};
        return {"port", "Close the router's port",
                port == Together::Port::Open ? "It is open. Send the invitation as it is now"
                                             : "Asking the router",
                [this] { context_.issue({"open_port", "0"}); }};
    }

    void copy() {
        copied_ = context_.input.together.game.invitation;
        context_.clipboard = {context_.clipboard.count + 1, copied_};
    }

    void save() {
        const std::string& invitation = context_.input.together.game.invitation;
        writeFile(context_.host.downloads / fl::format("{}.txt", kFileStem), asBytes(invitation + "\n"),
                  Readers::OwnerOnly);
        saved_ = invitation;
    }

    Context& context_;
    std::string copied_;
    std::string saved_;
};

class JoinTab : public Page {
public:
    explicit JoinTab(Context& context) : context_(context) {}

    void enter() override {
        file_ = newestInvitationIn(context_.host.downloads);
        pasting_ = false;
        scroller_.toStart();
    }

    void update() override {
        if (!context_.input.typed.empty() && std::exchange(pasting_, false)) join(context_.input.typed);
    }

    void layOut(Form& form) override {
        const Together& together = context_.input.together;
        std::vector<Link> links;
        if (together.part == Together::Part::Joining) {
            links.push_back({"leave",
                             together.hostIsAsked ? "Waiting for the host to let you in" : "Calling the host",
                             "Press to give up", [this] { context_.issue({"leave"}); }});
        } else {
            context_.looksForGames = true;
            links = waysToJoin(together);
        }
        addLinks(form, scroller_, links);
    }

private:
    void join(const std::string& invitation) { context_.issue({"join", invitation}); }

    std::vector<Link> waysToJoin(const Together& together) {
        std::vector<Link> links;
        links.reserve(together.nearby.size());
        for (const Together::Game& game : together.nearby) {
            links.push_back(
                {fl::format("join:{}", links.size() + 1), game.hostName,
                 fl::format("{} · {} of {} players · {}", game.deathmatch ? "Deathmatch" : "Co-op",
                            game.players, game.maxPlayers, game.title),
                 [this, invitation = game.invitation] { join(invitation); }});
        }
        if (links.empty())
            links.push_back(
                {"join:1", "Looking for games on your network", "One shows here when a friend hosts it"});
        if (const Together::Game& last = together.game; !last.invitation.empty())
            links.push_back({"rejoin", "Go back to " + last.hostName, last.title,
                             [this, invitation = last.invitation] { join(invitation); }});
        if (hasClipboard(context_))
            links.push_back({"paste", "Paste an invitation", "Copy your friend's message first", [this] {
                                 context_.clipboard = {context_.clipboard.count + 1};
                                 pasting_ = true;
                             }});
        if (file_.empty()) {
            links.push_back(
                {"file", "An invitation as a file", fl::format("Put {}.txt into Downloads", kFileStem)});
        } else {
            links.push_back({"file", "Use the invitation in Downloads", file_.filename(),
                             [this] { join(std::string(asText(readFile(file_, kMaxFileBytes)))); }});
        }
        return links;
    }

    Context& context_;
    Path file_;
    bool pasting_ = false;
    Scroller scroller_;
};

}  // namespace

std::unique_ptr<Page> makeInviteTab(Context& context) {
    return std::make_unique<InviteTab>(context);
}

std::unique_ptr<Page> makeJoinTab(Context& context) {
    return std::make_unique<JoinTab>(context);
}

}  // namespace fl::menu

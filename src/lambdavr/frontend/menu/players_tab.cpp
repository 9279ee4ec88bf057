// Who is playing, who asks to, and the way out.
#include "core/base/text.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/scroller.h"
#include "lambdavr/frontend/menu/setting_row.h"
#include "lambdavr/frontend/menu/together_tabs.h"

namespace fl::menu {
namespace {

constexpr const char* kFriendlyFire = "mp_friendlyfire";

class PlayersTab : public Page {
public:
    explicit PlayersTab(Context& context) : context_(context) {}

    void enter() override { scroller_.toStart(); }

    void layOut(Form& form) override {
        const std::vector<Row> rows = this->rows();
        const auto nameOf = [&](size_t row) { return rows[row].link.name; };
        scroller_.layOutList(form, rows.size(), kListRows, nameOf, [&](size_t row, const Rect& rect) {
            if (form.firstFocus.empty()) form.firstFocus = nameOf(row);
            add(form, rows[row], rect);
        });
    }

private:
    struct Row {
        Link link;
        std::string verb;  // What pressing it does, if the heading does not say.
        Link beside;       // A button.
    };

    void add(Form& form, const Row& row, Rect rect) {
        if (row.link.name == kFriendlyFire) {
            static const Setting kSetting{kFriendlyFire, "Friendly fire", Switch{}};
            addSetting(context_, kSetting, form, rect);
            return;
        }
        if (row.beside.press) {
            const Rect area = addRow(form, {row.beside.name, cutRight(rect, 220), row.beside.press});
            form.text(row.beside.heading, area, Style::Small, kWhite, Align::Centre);
        }
        Rect area = addRow(form, {row.link.name, rect, row.link.press});
        if (!row.verb.empty()) {
            addBadge(form, area, row.verb, kAmber, kInk);
        } else if (row.link.press) {
            form.chevron(cutRight(area, kPadding).centre(), {1, 0}, kGrey);
        }
        addHeading(form, area, row.link.heading, row.link.detail);
    }

    std::vector<Row> rows() {
        const Together& together = context_.input.together;
        std::vector<Row> rows;
        rows.reserve(together.requests.size() + together.players.size());
        for (const Together::Request& request : together.requests) rows.push_back(rowOf(request));
        if (!context_.input.levelRunning) rows.push_back(waitingRow());
        for (const Together::Player& player : together.players) rows.push_back(rowOf(player));

        const Action leave = [this] { context_.issue({"leave"}); };
        if (context_.isGuest()) {
            rows.push_back({{"leave", "Leave", "The others play on", leave}});
            return rows;
        }
        if (!together.game.deathmatch) rows.push_back({{kFriendlyFire}});
        const Action stop = [this, leave, hasGuests = together.players.size() > 1] {
            if (!hasGuests) return leave();
            context_.dialogs.push_back({"Stop hosting?", "Your guests will have to leave.", "Stop", leave});
        };
        rows.push_back({{"leave", "Stop hosting",
                         together.game.deathmatch ? "The deathmatch ends" : "You play on alone", stop}});
        return rows;
    }

    Row waitingRow() {
        if (context_.isGuest())
            return {
                {"waiting", "Waiting for the level", context_.input.together.game.hostName + " is the host"}};
        return {{"waiting", "Start a game, or load one", "Your guests are waiting for a level",
                 [this] { context_.issue({"menu", "new"}); }}};
    }

    // The last answer leads back to the game.
    Row rowOf(const Together::Request& request) {
        const auto answer = [&](const std::string& command, std::string heading, std::string detail) {
            const std::string id = std::to_string(request.id);
            return Link{command + ':' + id, std::move(heading), std::move(detail), [this, command, id] {
                            context_.issue({command, id});
                            const Input& input = context_.input;
                            if (input.levelRunning && input.together.requests.size() == 1)
                                context_.open = false;
                        }};
        };
        return {answer("admit", request.name, "Asks to join, from your network"), "Let in",
                answer("decline", "Decline", "")};
    }

    Row rowOf(const Together::Player& player) {
        const std::string slot = std::to_string(player.slot);
        Row row{{player.slot != 0 ? "player:" + slot : fl::format("guest:{}", player.peer), player.name,
                 player.isSelf      ? "You"
                 : player.slot == 0 ? "Not in the level yet"
                                    : ""}};
        if (!player.isSelf && player.slot != 0 && !context_.input.together.game.deathmatch) {
            row.verb = "Go to";
            row.link.press = [this, slot] { context_.issueAndClose({"goto", slot}); };
        }
        if (player.peer == 0) return row;
        const Action kick = [this, peer = player.peer] { context_.issue({"kick", fl::format("#{}", peer)}); };
        row.beside = {fl::format("kick:{}", player.peer), "Send away", "", [this, kick, name = player.name] {
                          context_.dialogs.push_back({"Send this player away?",
                                                      name + " cannot come back until you host again.",
                                                      "Send away", kick});
                      }};
        return row;
    }

    Context& context_;
    Scroller scroller_;
};

}  // namespace

std::unique_ptr<Page> makePlayersTab(Context& context) {
    return std::make_unique<PlayersTab>(context);
}

}  // namespace fl::menu

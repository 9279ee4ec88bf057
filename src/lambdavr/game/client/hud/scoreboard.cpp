#include "lambdavr/game/client/hud/scoreboard.h"

#include <algorithm>

#include "core/base/text.h"
#include "goldsrc/files/encoding.h"
#include "lambdavr/game/client/effects/message_reader.h"
#include "lambdavr/game/client/hud/legibility.h"

namespace fl::hud {
namespace {

constexpr Vec4 kHeading(0.66f, 0.68f, 0.7f, 1);
constexpr Vec4 kLiving(0.94f, 0.94f, 0.92f, 1);
constexpr Vec4 kDead(1, 0.5f, 0.44f, 1);
constexpr Vec4 kOwnRow(0.2f, 0.13f, 0.03f, 1);
constexpr std::array kTeams{Vec4(0.5f, 0.76f, 1, 1), Vec4(1, 0.7f, 0.25f, 1), Vec4(0.55f, 0.9f, 0.5f, 1),
                            Vec4(0.92f, 0.64f, 1, 1)};

}  // namespace

struct Scoreboard::Row {
    std::string name;
    Score score;
    Vec4 tint;
    const protocol::Member* member = nullptr;  // Null for a team.
};

std::u32string fitted(std::string_view name, const Font& font, int width) {
    constexpr size_t kLongestBytes = 64;
    constexpr std::u32string_view kDots = U"...";
    std::u32string letters = goldsrc::lettersOf(name.substr(0, kLongestBytes));
    if (font.widthOf(letters) <= width) return letters;
    while (!letters.empty() && font.widthOf(letters) + font.widthOf(kDots) > width) letters.pop_back();
    return letters.append(kDots);
}

void Scoreboard::receive(std::string_view name, std::span<const uint8_t> bytes) {
    constexpr size_t kMostTeams = 64;
    effects::MessageReader in(bytes);
    if (name == "ScoreInfo") {
        const uint8_t slot = in.byte();
        in.word();  // The frags, which every game's entities have.
        deaths_[slot] = in.signedWord();
    } else if (name == "TeamInfo") {
        const uint8_t slot = in.byte();
        teams_[slot] = in.text();
    } else if (name == "TeamScore" && teamScores_.size() < kMostTeams) {
        const std::string team = in.text();
        teamScores_[team] = {in.signedWord(), in.signedWord()};
    }
}

// The best first, each team above its players. Friends stay in the order of their slots.
std::vector<Scoreboard::Row> Scoreboard::rowsOf(const protocol::Snapshot& snapshot) const {
    const auto rank = [](const Row& row) {
        return std::tuple(-int64_t{row.score.frags}, row.score.deaths, row.member,
                          std::string_view(row.name));
    };
    std::map<std::string, std::vector<Row>> byTeam;
    for (const protocol::Member& member : snapshot.members) {
        const auto slot = static_cast<uint8_t>(member.slot);
        const Score score{std::clamp<int>(member.frags, INT16_MIN, INT16_MAX), deaths_[slot]};
        byTeam[teams_[slot]].push_back({member.name, score, member.alive ? kLiving : kDead, &member});
    }
    std::vector<Row> teams;
    for (auto& [team, players] : byTeam) {
        if (snapshot.level->rules == protocol::Rules::Deathmatch) std::ranges::sort(players, {}, rank);
        Score sum;
        for (const Row& row : players) sum = {sum.frags + row.score.frags, sum.deaths + row.score.deaths};
        const auto told = teamScores_.find(team);
        teams.push_back(
            {team, told != teamScores_.end() ? told->second : sum, kTeams[teams.size() % kTeams.size()]});
    }
    std::ranges::sort(teams, {}, rank);

    std::vector<Row> rows = std::move(byTeam[""]);
    for (const Row& team : teams) {
        if (team.name.empty()) continue;
        rows.push_back(team);
        rows.insert(rows.end(), byTeam[team.name].begin(), byTeam[team.name].end());
    }
    return rows;
}

Vec2 Scoreboard::draw(Canvas& canvas, const protocol::Snapshot& snapshot) const {
    constexpr int kRow = 35;
    constexpr int kColumn = 130;
    constexpr int kNames = 420;
    constexpr int kIndent = 20;
    constexpr float kMargin = 36;
    const bool hasScores = snapshot.level->rules == protocol::Rules::Deathmatch;
    const std::vector<Row> rows = rowsOf(snapshot);
    const IVec2 half = IVec2(kNames + kColumn * (hasScores ? 3 : 1), kRow * (std::ssize(rows) + 1) + 8) / 2;
    canvas.drawPlate(-half, half, kMargin, kPlate);

    int top = -half.y;
    const auto line = [&](std::string_view name, int indent, std::array<std::string, 3> figures, Vec4 tint) {
        canvas.drawText(fitted(name, canvas.font(), kNames - indent), {indent - half.x, top}, tint);
        for (int column = hasScores ? 0 : 2; column < 3; ++column) {
            const std::u32string text = goldsrc::lettersOf(figures[column]);
            canvas.drawText(text, {half.x - kColumn * (2 - column) - canvas.font().widthOf(text), top}, tint);
        }
        top += kRow;
    };
    line(snapshot.level->mapName, 0, {"Frags", "Deaths", "Ping"}, kHeading);
    canvas.fill({-half.x, top + 1}, {2 * half.x, 2}, kHeading * 0.6f);
    top += 8;
    for (int indent = 0; const auto& [name, score, tint, member] : rows) {
        if (member != nullptr && member->slot == snapshot.player.index)
            canvas.fill({-half.x - 10, top - 1}, {2 * half.x + 20, kRow}, kOwnRow);
        const std::string ping = member != nullptr ? std::to_string(std::clamp(member->pingMs, 0, 9999)) : "";
        line(name, member != nullptr ? indent : 0,
             {std::to_string(score.frags), std::to_string(score.deaths), ping}, tint);
        if (member == nullptr) indent = kIndent;
    }
    return (Vec2(half) + kMargin) * 2.0f;
}

}  // namespace fl::hud

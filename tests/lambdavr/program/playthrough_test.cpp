// Scripted controllers alone play range from the main menu to quitting. However late a step is seen, it
// comes out the same: the stick runs only towards a wall, and short ways are walked in the room.
#include <algorithm>
#include <thread>

#include "controllers.h"
#include "lambdavr/frontend/network/invitation.h"
#include "participant.h"

namespace fl::test {
namespace {

constexpr float kUnitsPerMetre = 40;
constexpr Vec3 kEast{1, 0, 0};
constexpr Vec3 kNorth{0, 1, 0};

std::vector<Box> boundsOf(const State& state, std::string_view classname) {
    std::vector<Box> found;
    for (const State::Entity& entity : state.entities) {
        if (entity.classname == classname) found.push_back(entity.bounds);
    }
    return found;
}

class Playthrough : public Controllers {
protected:
    Quat mapToStage() const {
        return state.eyesOnStage[0].pose.orientation * glm::conjugate(state.eyes[0].pose.orientation);
    }

    Vec3 onStage(Vec3 inMap) const {
        return state.eyesOnStage[0].pose.position +
               mapToStage() * (inMap - state.eyes[0].pose.position) / kUnitsPerMetre;
    }

    void face(Vec3 way) {
        const Vec3 ahead = mapToStage() * way;
        const Vec3 right = glm::cross(ahead, Vec3(0, 1, 0));
        const Vec3 chest = remote.head.position + ahead * 0.3f - Vec3(0, 0.5f, 0);
        remote.left.placement.position = chest - right * 0.3f;
        remote.right.placement.position = chest + right * 0.1f;
        for (auto* placement : {&remote.head, &remote.left.placement, &remote.right.placement})
            turnTowards(*placement, ahead);
        send();
    }

    void run(Vec3 way, std::string_view what, const Done& done) {
        face(way);
        hold(remote.left.stick, Vec2(0, 1), what, done);
    }

    void walkTo(Vec2 goal) {
        constexpr float kStrideUnits = 22;
        while (glm::distance(goal, Vec2(state.origin)) > 1) {
            const Vec2 left = goal - Vec2(state.origin);
            const Vec2 stride = left * std::min(kStrideUnits / glm::length(left), 1.0f);
            const Vec2 next = Vec2(state.origin) + stride;
            const Vec3 metres = mapToStage() * Vec3(stride, 0) / kUnitsPerMetre * Vec3(1, 0, 1);
            for (auto* placement : {&remote.head, &remote.left.placement, &remote.right.placement})
                placement->position += metres;
            await("a stride", [&](const State& now) { return glm::distance(Vec2(now.origin), next) < 0.5f; });
        }
    }

    void grip(RemoteState::Controller& hand, Vec3 inMap, std::string_view what, const Done& done) {
        hand.placement.position = onStage(inMap);
        send();
        hold(hand.squeeze, 1.0f, what, done);
    }

    void tryTheButtons() {
        const float standing = state.origin.z;
        hold(remote.right.bClick, true, "a crouch",
             [&](const State& now) { return now.origin.z < standing - 10; });
        await("a jump", [&](const State& now) {
            remote.right.aClick = !remote.right.aClick;
            monado->send(remote);
            return now.origin.z > standing + 2;
        });
        remote.right.aClick = false;
        send();
        hold(remote.right.stick, Vec2(-1, 0), "a snap turn",
             [](const State& now) { return now.forward().y > 0.6f; });
    }

    void rideToTheYard() {
        run(kEast, "the gallery", [](const State& now) { return now.origin.x > 1030 && now.origin.z > 160; });
        const auto opensStation = [](const State& now) {
            return std::ranges::any_of(boundsOf(now, "func_door"), [](const Box& door) {
                return std::abs(door.centre().x - 960) < 1 && door.min.z > 210;
            });
        };
        remote.right.placement.position.y = 0.6f;  // Or the left hand would steady it.
        grip(remote.left, boundsOf(state, "func_button").at(0).centre() - kEast * 4.0f, "the way to the tram",
             opensStation);
        walkTo({960, 0});
        run(-kNorth, "the tram", [](const State& now) { return now.origin.y < -570 || now.map == "yard"; });
        await("the yard", [](const State& now) {
            return now.map == "yard" && std::abs(boundsOf(now, "func_train").at(0).centre().x) < 0.01f;
        });
    }

    void crossTheBasin() {
        walkTo({0, state.origin.y});
        run(kNorth, "the boards", [](const State& now) { return now.origin.y > 187; });
        EXPECT_EQ(state.weapon, "models/v_wrench.mdl");
        hold(remote.right.trigger, 1.0f, "their breaking",
             [](const State& now) { return boundsOf(now, "func_breakable").empty(); });

        walkTo({0, 276});
        walkTo({96, 364});
        const float dry = boundsOf(state, "func_water").at(0).max.z;
        grip(remote.right, boundsOf(state, "item_valve").at(0).centre() - kNorth * 14.0f, "a full basin",
             [&](const State& now) { return boundsOf(now, "func_water").at(0).max.z > dry + 143; });
        walkTo({0, 364});
        run(kNorth, "the firing line", [](const State& now) { return now.origin.y > 1065; });
        EXPECT_EQ(state.weapon, "models/v_pistol.mdl");
    }

    void shoot(size_t target) {
        const Box before = boundsOf(state, "func_target").at(target);
        const Vec3 bullseye(Vec2(before.centre()), before.max.z - 32);
        turnTowards(remote.right.placement, onStage(bullseye) - remote.right.placement.position);
        send();
        hold(remote.right.trigger, 1.0f, "a hit",
             [&](const State& now) { return boundsOf(now, "func_target").at(target).max != before.max; });
    }

    void saveAndLoad() {
        const State saved = state;
        openMenu();
        for (const char* item : {"tab:save", "new-save"}) click(item);
        await("the game", [](const State& now) { return !now.menu; });
        shoot(0);
        hold(remote.left.trigger, 1.0f, "the wrench",
             [](const State& now) { return now.weapon == "models/v_wrench.mdl"; });
        walkTo(Vec2(saved.origin) - Vec2(0, 20));
        face(kEast);

        openMenu();
        for (const char* item : {"tab:load", "save:save 1"}) click(item);
        await("the load", [&](const State& now) { return !now.menu && now.weapon == saved.weapon; });
        EXPECT_LT(glm::distance(state.origin, saved.origin), 0.5f);
        EXPECT_GT(glm::dot(state.forward(), saved.forward()), 0.999f);
        EXPECT_EQ(boundsOf(state, "func_target")[0].max, boundsOf(saved, "func_target")[0].max);
    }

    void startAtTheMenu() {
        writeFile(outputFolder() / "settings.cfg", asBytes("vr_msaa 0"));
        start({"--diag", "eye_size=32", "+vr_log_input", "1"});
    }

    void begin(const char* difficulty) {
        startAtTheMenu();
        for (const char* item : {"tab:new", difficulty}) click(item);
        await("the game", [](const State& now) { return !now.menu; });
    }

    void playToTheWorks() {
        tryTheButtons();
        rideToTheYard();
        crossTheBasin();
        saveAndLoad();
        face(kNorth);
        for (size_t target = 0; target < 3; ++target) shoot(target);
        walkTo({0, 1008});
        run(kEast, "the bench", [](const State& now) { return now.map == "works" && now.origin.x > 367; });
    }

    bool hasLogged(std::string_view gesture) const {
        return game->output().find(fl::format("gesture -> {}", gesture)) != std::string::npos;
    }

    void crouchByAnotherButton() {
        openMenu();
        for (const char* item :
             {"tab:controls", "rebind", "scroll-down", "action:crouch", "bind:left B", "tab:home", "resume"})
            click(item);
        const float standing = state.origin.z;
        hold(remote.left.bClick, true, "a crouch",
             [&](const State& now) { return now.origin.z < standing - 10; });
        remote.right.bClick = true;
        send();
        EXPECT_NEAR(state.origin.z, standing, 0.1);
        remote.right.bClick = false;
    }

    // Returns the settings that it leaves.
    std::string quit() {
        click("tab:home");
        if (state.map == "works") click("quit");
        pointAt(state.map == "works" ? "agree" : "quit");
        remote.right.trigger = 1;
        monado->send(remote);
        expectCleanExit();
        return std::string(asText(readFile(outputFolder() / "settings.cfg", SIZE_MAX)));
    }
};

TEST_F(Playthrough, ControllersAlonePlayTwoMapsSaveLoadRebindChangeASettingAndQuit) {
    begin("medium");
    playToTheWorks();
    crouchByAnotherButton();
    EXPECT_FALSE(hasLogged("")) << "a gesture was made by accident";
    openMenu();
    for (const char* item : {"tab:settings", "group=Hands", "vr_lasersight=Dot"}) click(item);
    const std::string settings = quit();
    EXPECT_NE(settings.find("vr_lasersight \"2\""), std::string::npos);
    EXPECT_NE(settings.find("vr_bind_crouch \"index:y\""), std::string::npos);
}

// The guest plays the first map. To save time the host then skips ahead, and the guest goes to it.
TEST_F(Playthrough, AGuestJoinsByTheMenuAloneAndFinishesWithTheHost) {
    Participant host("host", {"+host", "coop"});
    host.invitation();
    startAtTheMenu();
    for (const char* item : {"tab:together", "group=Join"}) click(item);
    click("join:1");
    host.await("asks to join");
    host.type("admit");
    await("the game", [](const State& now) { return !now.menu && now.players.size() == 2; });
    rideToTheYard();

    host.dumpUntil([](const State& now) { return now.map == "yard"; });
    host.type("setpos 628 1008 200");
    await("the works", [](const State& now) { return now.map == "works"; });
    host.type("setpos 3072 -408 40");
    host.dumpUntil([](const State& now) { return now.origin.x > 3000; });
    openMenu();
    for (const char* item : {"tab:together", "player:1"}) click(item);
    await("the host's side", [](const State& now) { return now.origin.x > 3000; });
    host.type("setpos 3072 -700 520");
    await("the end", [](const State& now) { return now.menu && now.menu->page == "notice"; });
    EXPECT_EQ(host.wait().exitCode, 0) << host.output();
    expectOutput("The game is finished");
    quit();
}

class FullPlaythrough : public Playthrough {
protected:
    // From the head, as the body is turned. It faces east.
    Vec3 onBody(Vec3 offset) const {
        const Vec3 ahead = mapToStage() * kEast;
        return remote.head.position + glm::cross(ahead, Vec3(0, 1, 0)) * offset.x + Vec3(0, offset.y, 0) -
               ahead * offset.z;
    }

    void squeeze(RemoteState::Controller& hand, Vec3 place) {
        hand.placement.position = place;
        send();
        hand.squeeze = 1;
        send();
    }

    void letGo(RemoteState::Controller& hand, std::string_view gesture) {
        await(gesture, [&](const State&) { return hasLogged(gesture); });
        hand.squeeze = 0;
        send();
    }

    void tryTheGestures() {
        grip(remote.right, boundsOf(state, "weapon_scattergun").at(0).centre() - kEast * 4.0f,
             "the scattergun", [](const State& now) { return now.weapon == "models/v_scattergun.mdl"; });
        walkRound({{360, -90}, {526, -150}});

        const size_t boxes = boundsOf(state, "ammo_shells").size();
        face(-kNorth);
        turnTowards(remote.right.placement,
                    onStage(boundsOf(state, "ammo_shells").at(0).centre()) - remote.right.placement.position);
        await("the pull", [&](const State& now) {
            flick();
            return boundsOf(now, "ammo_shells").size() < boxes;
        });

        face(kEast);
        tap(remote.right.trigger, 1.0f);
        squeeze(remote.left, onBody({-0.1f, -0.52f, -0.16f}));
        remote.left.placement.position = remote.right.placement.position;
        letGo(remote.left, "reload");

        face(kEast);
        squeeze(remote.right, onBody({0.24f, -0.62f, 0}));
        letGo(remote.right, "holster");
        face(kEast);
        tap(remote.right.trigger, 1.0f);  // It brings the weapon back.
        while (state.weapon != "models/v_pistol.mdl") {
            const std::string before = state.weapon;
            hold(remote.left.trigger, 1.0f, "the next weapon",
                 [&](const State& now) { return now.weapon != before; });
        }
    }

    // A slow machine may see too little of one to take it for a flick.
    void flick() {
        const Vec3 from = remote.right.placement.position;
        squeeze(remote.right, from);
        for (int step = 0; step < 20; ++step) {
            remote.right.placement.position.y += 0.03f;
            monado->send(remote);
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        send();
        remote.right.squeeze = 0;
        remote.right.placement.position = from;
        send();
    }

    void walkRound(std::initializer_list<Vec2> places) {
        for (const Vec2& place : places) walkTo(place);
    }

    static std::vector<Box> robotsIn(const State& now, const Box& area) {
        std::vector<Box> found;
        for (const State::Entity& entity : now.entities) {
            if (entity.classname.starts_with("monster_") && entity.health > 0 && entity.bounds.overlaps(area))
                found.push_back(entity.bounds);
        }
        return found;
    }

    // Stands, and fires at the nearest until none is left in that part of the map.
    void fight(float west, float east, float south = -1000, float north = 1000) {
        const Box area{{west, south, 0}, {east, north, 100}};
        remote.right.trigger = 1;
        while (const size_t before = robotsIn(state, area).size()) {
            await("a robot's end", [&](const State& now) {
                if (now.health <= 0)
                    fail("the player has lost the fight at {} {}", now.origin.x, now.origin.y);
                const std::vector<Box> robots = robotsIn(now, area);
                if (robots.size() < before) return true;
                const Box nearest = std::ranges::min(
                    robots, {}, [&](const Box& box) { return glm::distance(box.centre(), now.origin); });
                turnTowards(remote.right.placement,
                            onStage(nearest.centre()) - remote.right.placement.position);
                monado->send(remote);
                return false;
            });
        }
        remote.right.trigger = 0;
        send();
    }

    void dieOnce() {
        walkRound({{780, 0}, {900, 0}});
        for (const float health : {50.0f, 0.0f})
            await("harm", [&](const State& now) { return now.health <= health; });
        await("another try", [&](const State& now) {
            remote.right.aClick = !remote.right.aClick;
            monado->send(remote);
            return now.health > 0;
        });
        remote.right.aClick = false;
        send();
        EXPECT_EQ(state.map, "works");
        EXPECT_NEAR(state.origin.x, 860, 30);
    }

    void crossTheDark() {
        walkRound({{1080, -60}, {1080, -160}, {1300, -340}, {1720, -300}, {1720, 250}, {1720, 0}, {1850, 0}});
        tap(remote.right.stickClick, true);
        walkRound({{2112, 0}, {2112, 230}});
        face(kNorth);
        hold(remote.right.trigger, 1.0f, "the boards' breaking",
             [](const State& now) { return boundsOf(now, "func_breakable").empty(); });
        fight(1900, 2440, 100);
        walkRound({{2112, 550}, {2150, 740}, {2400, 730}, {2480, 704}});
        face(kEast);
        fight(2440, 3100, 560);
        walkRound({{2860, 704}, {2940, 790}, {3036, 704}});
        face(kEast);
        grip(remote.right, boundsOf(state, "func_button").at(0).centre() - kEast * 4.0f, "the breaker",
             [](const State& now) { return boundsOf(now, "func_button").at(0).max.x > 3070; });
    }

    void fightToTheRoof() {
        face(kEast);
        fight(800, 1800);
        crossTheDark();
        walkRound({{2944, 620}, {2944, 440}});
        face(-kNorth);
        fight(2300, 3800);
        walkRound({{2900, 200}, {2900, -350}, {3072, -400}, {3072, -544}});
    }
};

TEST_F(FullPlaythrough, ControllersAlonePlayAllOfRangeDieOnceAndRebindAButton) {
    begin("easy");
    playToTheWorks();
    crouchByAnotherButton();
    EXPECT_FALSE(hasLogged("")) << "a gesture was made by accident";
    tryTheGestures();
    dieOnce();
    fightToTheRoof();
    await("the main menu", [](const State& now) { return now.menu && now.map == "range"; });
    EXPECT_TRUE(hasLogged("take") && hasLogged("pull"));
    EXPECT_NE(game->output().find("-> flashlight"), std::string::npos);
    EXPECT_NE(quit().find("vr_bind_crouch"), std::string::npos);
}

TEST_F(FullPlaythrough, ControllersAloneHostLetAFriendInAndPlayAllOfRange) {
    startAtTheMenu();
    for (const char* item :
         {"tab:together", "host-new", "easy", "tab:together", "group=Invite", "save-invitation"}) {
        if (!state.menu) openMenu();
        click(item);
    }
    for (const char* item : {"tab:home", "resume"}) click(item);

    // Without its secret it is as if the game had been found on the network.
    network::Invitation found = network::parseInvitation(
        asText(readFile(outputFolder() / "Downloads/lambdavr-invitation.txt", SIZE_MAX)));
    found.secret.reset();
    Participant guest("guest", {"--join", found.text()});
    await("the banner", [](const State& now) { return !now.menu && !now.layers.empty(); });
    openMenu();
    click("admit:1");
    await("the friend", [](const State& now) { return !now.menu && now.players.size() == 2; });

    playToTheWorks();
    guest.dumpUntil([](const State& now) { return now.map == "works"; });
    tryTheGestures();
    walkRound({{780, 0}, {900, 0}});
    fightToTheRoof();
    await("the main menu", [](const State& now) { return now.menu && now.map == "range"; });
    EXPECT_EQ(guest.wait().exitCode, 0) << guest.output();
    quit();
}

}  // namespace
}  // namespace fl::test

#include "lambdavr/game/server/state/server_cvars.h"

#include <cstring>
#include <utility>

#include "core/console/cvars.h"

namespace fl::server::inline FL_WIDTH {
namespace {

struct Default {
    const char* name;
    const char* text;
};

constexpr Default kReadByLibraries[] = {
    {"cl_himodels", "1"},      {"cl_lw", "0"},           {"coop", "0"},           {"deathmatch", "0"},
    {"hostname", "lambdavr"},  {"r_decals", "4096"},     {"r_drawentities", "1"}, {"room_type", "0"},
    {"showtriggers", "0"},     {"skill", "1"},           {"suitvolume", "0.25"},  {"sv_aim", "0"},
    {"sv_allow_autoaim", "0"}, {"sv_cheats", "0"},       {"sv_language", "0"},    {"sv_newunit", "0"},
    {"v_dark", "0"},           {"violence_ablood", "1"}, {"violence_agibs", "1"}, {"violence_hblood", "1"},
    {"violence_hgibs", "1"},
};

constexpr const char* kDefaultSky = "desert";
constexpr size_t kMaxSkyNameBytes = 255;  // It comes from a map, and every snapshot has a copy.

constexpr const char* kSavedWithLevel[] = {"sv_skyname",  "sv_skycolor_r", "sv_skycolor_g", "sv_skycolor_b",
                                           "sv_skyvec_x", "sv_skyvec_y",   "sv_skyvec_z"};

}  // namespace

ServerCvars::ServerCvars(console::Cvars& cvars)
    : cvars_(cvars),
      developer_(cvars.define("developer", "0")),
      footsteps_(cvars.define("mp_footsteps", "1")),
      friendlyFire_(cvars.define("mp_friendlyfire", "0")),
      skyName_(cvars.define("sv_skyname", kDefaultSky)) {
    for (const Default& variable : kReadByLibraries) cvars.define(variable.name, variable.text);
    cvars.define("_sv_override_scientist_mdl", "");  // Uplink's maps set it.
    cvars.define("lservercfgfile", "listenserver.cfg");
    cvars.define("mapcyclefile", "mapcycle.txt");
    cvars.define("motdfile", "motd.txt");

    const auto bind = [&](const char* name, const char* text, float& field) {
        bindings_.push_back({&cvars.define(name, text), &field});
    };
    bind("edgefriction", "2", movement.edgeFriction);
    bind("sv_accelerate", "10", movement.acceleration);
    bind("sv_airaccelerate", "10", movement.airAcceleration);
    bind("sv_bounce", "1", movement.bounce);
    bind("sv_friction", "4", movement.friction);
    bind("sv_gravity", "800", movement.gravity);
    bind("sv_maxspeed", "320", movement.maxSpeed);
    bind("sv_maxvelocity", "2000", movement.maxVelocity);
    bind("sv_rollangle", "0", movement.rollAngle);
    bind("sv_rollspeed", "200", movement.rollSpeed);
    bind("sv_skycolor_r", "0", sky.lightColour.r);
    bind("sv_skycolor_g", "0", sky.lightColour.g);
    bind("sv_skycolor_b", "0", sky.lightColour.b);
    bind("sv_skyvec_x", "0", sky.lightDirection.x);
    bind("sv_skyvec_y", "0", sky.lightDirection.y);
    bind("sv_skyvec_z", "0", sky.lightDirection.z);
    bind("sv_spectatormaxspeed", "500", movement.spectatorMaxSpeed);
    bind("sv_stepsize", "18", movement.stepSize);
    bind("sv_stopspeed", "100", movement.stopSpeed);
    bind("sv_wateraccelerate", "10", movement.waterAcceleration);
    bind("sv_wateramp", "0", movement.waveHeight);
    bind("sv_waterfriction", "1", movement.waterFriction);
    bind("sv_zmax", "4096", movement.viewDistance);
    movement.entityGravity = 1;
    refresh();
}

void ServerCvars::resetForNewLevel(protocol::Rules rules) {
    const bool deathmatch = rules == protocol::Rules::Deathmatch;
    if (deathmatch) {
        for (const Binding& binding : bindings_)
            beforeDeathmatch_.try_emplace(binding.variable->name, binding.variable->text);
    } else {
        for (const auto& [name, text] : std::exchange(beforeDeathmatch_, {})) cvars_.set(name, text);
    }
    cvars_.set("deathmatch", deathmatch ? "1" : "0");
    cvars_.set("coop", rules == protocol::Rules::Coop ? "1" : "0");
    cvars_.set(skyName_.name, kDefaultSky);
    cvars_.set("sv_newunit", "0");
    for (const Binding& binding : bindings_) {
        const std::string_view name = binding.variable->name;
        if (name.starts_with("sv_sky") || name == "sv_wateramp") cvars_.set(name, "0");
    }
    refresh();
}

void ServerCvars::refresh() {
    for (const Binding& binding : bindings_) *binding.field = binding.variable->value;
    movement.footsteps = footsteps_.value != 0;
    friendlyFire = friendlyFire_.value != 0;
    sky.name.assign(skyName_.text, ::strnlen(skyName_.text, kMaxSkyNameBytes));
}

std::map<std::string, std::string> ServerCvars::savedVariables() const {
    std::map<std::string, std::string> saved;
    for (const char* name : kSavedWithLevel) saved[name] = cvars_.text(name);
    return saved;
}

void ServerCvars::restoreVariables(const std::map<std::string, std::string>& saved) {
    for (const char* name : kSavedWithLevel)
        if (const auto found = saved.find(name); found != saved.end()) cvars_.set(name, found->second);
}

int ServerCvars::developerLevel() const {
    return static_cast<int>(glm::clamp(developer_.value, 0.0f, 9.0f));
}

}  // namespace fl::server::inline FL_WIDTH

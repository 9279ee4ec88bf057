// Where each sign is, and what it says. Two of the maps must never change, so they cannot hold this.
#pragma once

#include <string_view>

namespace fl::range {

struct Sign {
    std::string_view map;
    float x, y, z;  // The middle of its upper edge.
    float yaw;      // Of the way that it faces.
    float width;    // The letters grow with it.
    float post;     // From the upper edge to the floor. Zero on a wall.

    // A heading, then lines. A command in braces stands for its input, and {time} for the course's. A line
    // is left out if the player's controller has no such input.
    std::string_view text;

    const char* needs = nullptr;  // A command without whose input the whole sign is left out.
};

constexpr Sign kSigns[] = {
    {"range", 30, 72, 78, 208, 60, 78, "Walk to the door\nMove: {+forward}\nTurn: {+right}\nMenu: {pause}"},
    {"range", 255, -110, 92, 180, 84, 0,
     "Get comfortable\nRecentre: {vr_recentre}\nThe menu has teleport, seated play,\ncaptions and bindings"},
    {"range", 730, -100, 84, 168, 76, 84, "Take the lift, or the stairs\nJump: {+jump}\nCrouch: {+duck}"},
    {"range", 1055, 0, 228, 180, 64, 0,
     "Press the button\nReach for it, and press {+use}\nOr press {+grip}\nThen follow the arrows"},
    {"range", 960, -623, 232, 90, 110, 0, "Step onto the tram\nQuick save: {savequick}"},

    {"yard", 108, 199, 88, 270, 76, 0, "Break the boards\nTake the wrench, and swing it\nOr press {+attack}"},
    {"yard", 170, 404, 80, 245, 68, 80,
     "Fill the basin\nReach for the valve, and hold {+use}\nOr hold {+grip}\nThen swim to the ladder"},
    {"yard", 170, 1547, 252, 270, 200, 0,
     "Three targets open the gate\nFire: {+attack}\nReload: {+reload}\nNext weapon: {invnext}"},
    {"yard", 447, 1124, 226, 180, 84, 0, "Cross the line\nThe works lie beyond"},

    {"works", 431, 0, 100, 180, 84, 0,
     "Take the scattergun\nReach for it, and press {+use}\nOr press {+grip}"},
    {"works", 668, -191, 96, 90, 80, 0,
     "Pull what is out of reach\nPoint at it until it lights up\nHold {+grip}\nFlick your hand up", "+grip"},
    {"works", 520, 191, 100, 270, 84, 0,
     "Holster a weapon\nPut it to a hip or a shoulder\nHold {+grip} there\nPress it there again to draw",
     "+grip"},
    {"works", 640, 191, 100, 270, 84, 0,
     "Reload by hand\nFire a shot at the target\nHold {+grip2} at your belt buckle\nBring the magazine to "
     "the gun",
     "+grip2"},
    {"works", 831, 116, 96, 180, 84, 0,
     "Live robots ahead\nStep aside from their bolts\nWeapon wheel: {+wheel}"},
    {"works", 1759, 116, 96, 180, 84, 0, "No light beyond this door\nTorch: {impulse 100}\nFind the breaker"},
    {"works", 3071, 760, 84, 180, 64, 0, "The breaker\nReach for it, and press {+use}\nOr press {+grip}"},
    {"works", 3200, -447, 112, 90, 110, 0, "The lift to the roof\nIt opens when the hall is clear"},
    {"works", 3072, -800, 510, 90, 130, 110,
     "Course complete\nYour time: {time}\nHalf-Life and its mods are next:\nsee Games in the menu"},
};

}  // namespace fl::range

#include "lambdavr/frontend/menu/settings.h"

namespace fl::menu {
namespace {

std::vector<Setting> movement() {
    return {
        {"vr_move_stick", "Walk with", Choice{{0, 1}, {"Left stick", "Right stick"}},
         "The other stick turns you."},
        {"vr_walkdirection", "Walk toward", Choice{{1, 0}, {"Head", "Off hand"}},
         "Forward is where you look, or where your off hand points."},
        {"vr_teleport", "Teleport", Switch{}, "Aim with the walking stick, and let go to move there."},
        {"vr_snapturn_angle", "Turning", Choice{{0, 15, 30, 45, 90}, {"Smooth", "15°", "30°", "45°", "90°"}},
         "Turning in steps is easier on the stomach."},
        {"vr_turn_speed", "Smooth turning speed", Slider{30, 360, 15, "°/s"},
         "With the stick pushed all the way."},
        {"vr_comfort_mask", "Vignette", Slider{}, "Darkens the edge of your view while you move."},
        {"vr_controller_ladders", "Climb by hand", Switch{}, "Grip a ladder and pull yourself along it."}};
}

std::vector<Setting> body() {
    return {{"vr_seated", "Seated", Switch{}, "Raises your view to standing height."},
            {"vr_enable_crouching", "Crouch for real", Switch{},
             "You duck in the game when you duck in the room."},
            {"vr_worldscale", "World scale", Slider{20, 80, 1, " u/m"},
             "Map units in a metre. With more, the world looks smaller."},
            {"vr_seated", "Position", Button{"vr_recentre", "Recentre"},
             "Makes where you are the middle, and where you look forward."},
            {"vr_seated", "Height", Button{"vr_set_height", "Set height"},
             "Stand or sit as you will play first."}};
}

std::vector<Setting> hands() {
    return {{"vr_weapon_hand", "Weapon hand", Choice{{1, 0}, {"Left", "Right"}},
             "The other hand holds the torch."},
            {"vr_lasersight", "Laser sight", Choice{{0, 1, 2}, {"Off", "Beam", "Dot"}},
             "Shows where your weapon points."},
            {"vr_weapon_pitchadjust", "Weapon angle", Slider{-45, 45, 1, "°"},
             "Tilts every weapon, and its aim, upward."},
            {"vr_highlight_actionables", "Highlight what you can use", Switch{},
             "Buttons and levers light up when a hand is near."},
            {"vr_hand_model", "Show hands", Switch{}, "Draws gloves where your hands are."},
            {"vr_headtorch", "Torch on head", Switch{}, "The light follows your head instead of your hand."},
            {"vr_haptics", "Vibration", Slider{}, "How strongly the controllers shake."}};
}

std::vector<Setting> gestures() {
    return {{"vr_holsters", "Holsters", Switch{},
             "Hold the grip at a hip or shoulder to keep a weapon there. Squeeze there to draw it."},
            {"vr_take", "Take by hand", Switch{}, "Reach for an item, and squeeze the grip."},
            {"vr_pull", "Pull from afar", Switch{},
             "Point at an item, squeeze the grip, and flick your hand up."},
            {"vr_reload_gesture", "Reload by hand", Switch{},
             "Grip the magazine at your belt with your off hand, and bring it to the gun."}};
}

std::vector<Setting> grip() {
    constexpr std::string_view kWith = "vr_weapon_pitchadjust";
    constexpr std::string_view kHelp = "Hold the weapon beside this panel, and push the stick left or right.";
    return {
        {kWith, "Reach", GripNudge{"x", 0.25f, "Back", "Forward"}, kHelp},
        {kWith, "Side", GripNudge{"y", -0.25f, "Left", "Right"}, kHelp},
        {kWith, "Height", GripNudge{"z", 0.25f, "Down", "Up"}, kHelp},
        {kWith, "Pitch", GripNudge{"pitch", 2, "Down", "Up"}, kHelp},
        {kWith, "Yaw", GripNudge{"yaw", -2, "Left", "Right"}, kHelp},
        {kWith, "Roll", GripNudge{"roll", 2, "Left", "Right"}, kHelp},
        {kWith, "Keep this grip", Button{"vr_grip_save", "Save"}, "Writes it to the weapon's profile."},
        {kWith, "Start over", Button{"vr_grip_reset", "Reset"}, "Returns to the grip that the model gives."}};
}

std::vector<Setting> view() {
    return {{"vr_brightness", "Brightness", Slider{0.6f, 2, 0.1f},
             "Raise it until you can just see the test picture's first square."},
            {"vr_brightness", "Test picture", TestPicture{}, ""},
            {"vr_crisp_textures", "Textures", Choice{{0, 1}, {"Smooth", "Crisp"}},
             "Crisp shows each texel as a square."},
            {"vr_shadows", "Shadows", Switch{}, "Soft shadows under people and things."},
            {"vr_wrist_hud", "Health and ammunition", Choice{{2, 0, 1}, {"Wrist and gun", "HUD", "Both"}},
             "Choose Both if a mod keeps more than these at the bottom of its HUD."},
            {"vr_hud_scale", "HUD size", Slider{0.6f, 1.4f, 0.1f}, "Also of subtitles and the weapon wheel."},
            {"vr_hud_height", "HUD height", Slider{-20, 20, 1, "°"}, "Above or below where you look."},
            {"vr_hud_distance", "HUD distance", Slider{0.5f, 4, 0.25f, " m"},
             "It comes nearer when something is in the way."}};
}

std::vector<Setting> display() {
    return {{"vr_flat_screen", "Flat screen view", Switch{}, "Shows the game on a screen in front of you."},
            {"vr_resolution_scale", "Resolution",
             Choice{{0, 0.75f, 1, 1.25f, 1.5f}, {"Auto", "75", "100", "125", "150%"}},
             "Of what the headset recommends."},
            {"vr_refresh_rate", "Refresh rate",
             Choice{{0, 72, 90, 120, 144}, {"Auto", "72", "90", "120", "144 Hz"}},
             "The headset may offer only some of these."},
            {"vr_msaa", "Smooth edges", Choice{{0, 2, 1}, {"Off", "2×", "4×"}}, "Multisample antialiasing."},
            {"vr_foveation", "Foveation", Choice{{0, 1, 2, 3}, {"Off", "Shading", "Runtime", "Inset"}},
             "Saves time at the edge of your view. Inset saves the most. Runtime starts or ends at the next "
             "start."},
            {"vr_governor", "Hold the frame rate", Switch{},
             "Lowers the settings above while the headset cannot keep up."},
            {"vr_mirror", "Mirror window", Switch{}, "Shows a steadied view on the computer's screen."},
            {"vr_mirror", "Screenshot", Button{"screenshot", "Take"},
             "Saves your view, without this menu, in the home folder's screenshots."}};
}

std::vector<Setting> sound() {
    return {
        {"volume", "Sound", Slider{0, 1, 0.05f}, "Effects and speech."},
        {"MP3Volume", "Music", Slider{0, 1, 0.05f}, "The game's soundtrack."},
        {"subtitles", "Subtitles", Choice{{0, 2, 1}, {"Off", "If captioned", "On"}}, "Shows what is said.",
         "This game has no caption files, so only soldiers, the suit and announcements get subtitles. "
         "Add CaptionMod's files for the rest."}};
}

std::vector<Setting> game() {
    return {{"language", "Language", Languages{},
             "Of speech and text. Steam installs more, in Half-Life's properties."},
            {"hd_models", "HD models", Switch{}, "Uses the game's later models and sounds, if it has any."}};
}

}  // namespace

std::span<const SettingsTab> settingsTabs() {
    static const std::vector<SettingsTab> tabs{
        {"Movement", movement()}, {"Body", body()},   {"Hands", hands()},
        {"Gestures", gestures()}, {"Grip", grip()},   {"View", view()},
        {"Display", display()},   {"Sound", sound()}, {"Game", game()}};
    return tabs;
}

}  // namespace fl::menu

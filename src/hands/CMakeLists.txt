fl_module(hands
    SOURCES anatomy.cpp armoury.cpp backpack.cpp fit.cpp glove.cpp grasp.cpp hands.cpp haptics.cpp inventory.cpp loft.cpp
            profiles.cpp sights.cpp sign.cpp stance.cpp swing.cpp throw.cpp tracked_hand.cpp wheel.cpp wrist.cpp
    USES base xr console protocol scene server client wearer)
set(profiles ${CMAKE_CURRENT_SOURCE_DIR}/vr-weapons.ini)
set_source_files_properties(profiles.cpp PROPERTIES COMPILE_DEFINITIONS FL_PROFILES="${profiles}" OBJECT_DEPENDS ${profiles})

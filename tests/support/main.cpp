// The main() of every test. What it sets also reaches the programs that a test starts.
#include <cstdlib>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
#ifndef FL_EMULATED  // The sysroot has no validation layer.
    setenv("FRAMELIGHT_VALIDATE", "1", 1);
#endif
    setenv("VK_LOADER_DRIVERS_SELECT", "lvp_icd*", 1);  // lavapipe, whatever GPU the machine has.
    setenv("NODEVICE_SELECT", "1", 1);                  // Mesa's layer would look for a display.
    setenv("ALSOFT_DRIVERS", "null", 1);                // Tests make no noise.
    setenv("RC_PARAMS", "seed=1", 0);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}

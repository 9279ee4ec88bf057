fl_test(display
    SOURCES floor_check_test.cpp governor_test.cpp stage_motion_test.cpp steady_view_test.cpp
    USES lambdavr/frontend/frames)

fl_module(shell
    SOURCES backdrop.cpp bench.cpp bench_scenes.cpp bench_table.cpp colour.cpp doctor.cpp dumps.cpp
            frame_clock.cpp geometry.cpp glass_shell.cpp masks.cpp painter.cpp
            panels.cpp process.cpp reporter.cpp screen.cpp selftest.cpp session.cpp spec.cpp spec_watch.cpp status.cpp
            test_room.cpp view.cpp worker.cpp
    USES base gpu glass room steamvr
    LIBRARIES nlohmann_json::nlohmann_json)

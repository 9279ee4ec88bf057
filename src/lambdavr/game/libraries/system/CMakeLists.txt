fl_module(USES core/base goldsrc/files lambdavr/game/libraries/x86 lambdavr/game/libraries/images)
# A library's null pointer is meant to fault where it is used, even if an offset is added to it first.
target_compile_options(${target} PUBLIC -fno-sanitize=pointer-overflow)

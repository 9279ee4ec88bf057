fl_test(console SOURCES console_test.cpp USES core/console)

fl_test(goldsrc SOURCES files_test.cpp formats_test.cpp library_choice_test.cpp USES goldsrc/formats goldsrc/world)

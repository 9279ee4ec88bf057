fl_module(console SOURCES console.cpp cvars.cpp syntax.cpp USES base abi)

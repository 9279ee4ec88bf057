# Headers only, so that a game library can use them without linking any of the engine.
add_library(fl_abi INTERFACE)
add_library(fl::abi ALIAS fl_abi)
fl_publish_headers(fl_abi INTERFACE abi)
target_link_libraries(fl_abi INTERFACE fl::base)

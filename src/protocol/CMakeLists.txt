add_library(fl_protocol INTERFACE)
add_library(fl::protocol ALIAS fl_protocol)
fl_publish_headers(fl_protocol INTERFACE protocol)
target_link_libraries(fl_protocol INTERFACE fl::abi)

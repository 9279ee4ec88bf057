fl_module(saves SOURCES archive.cpp picture.cpp save_file.cpp store.cpp USES base protocol LIBRARIES ${ZLIB_ARCHIVE})

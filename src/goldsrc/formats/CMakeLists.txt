fl_module(USES core/base goldsrc/files LIBRARIES ${ZLIB_ARCHIVE})

fl_module(USES core/base core/console goldsrc/files LIBRARIES ${ZLIB_ARCHIVE})

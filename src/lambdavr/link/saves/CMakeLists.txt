fl_module(USES core/base core/serial goldsrc/abi LIBRARIES ${ZLIB_ARCHIVE})

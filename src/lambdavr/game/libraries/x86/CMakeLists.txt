fl_module(USES core/base LIBRARIES ${ZYDIS_LIBRARY})

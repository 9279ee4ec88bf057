fl_module(USES core/base goldsrc/formats)

fl_module(USES core/base goldsrc/files goldsrc/formats)

fl_module(USES core/base)

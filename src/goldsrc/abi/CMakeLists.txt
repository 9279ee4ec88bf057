fl_module(USES core/base core/console)

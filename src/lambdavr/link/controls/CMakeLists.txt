fl_module(USES core/base core/input core/console)

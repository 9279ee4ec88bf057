fl_module(
    USES core/base lambdavr/game/libraries lambdavr/game/server/engine lambdavr/game/server/campaign)

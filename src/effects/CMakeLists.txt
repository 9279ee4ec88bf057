fl_module(effects
    SOURCES beams.cpp catalogue.cpp decals.cpp effects.cpp lights.cpp messages.cpp model_recipes.cpp palette.cpp
            particle_recipes.cpp particles.cpp ribbons.cpp solids.cpp stage.cpp temp_entities.cpp
    USES protocol scene)

fl_module(render
    SOURCES asset_store.cpp brush_mesh.cpp draw_list.cpp eye.cpp foveation.cpp frame_builder.cpp gpu_models.cpp
            head.cpp lightmaps.cpp pipelines.cpp probes.cpp quad_builder.cpp renderer.cpp scene_pass.cpp
            sheets.cpp sprite_quad.cpp world_culler.cpp
    USES gpu scene)
fl_shaders(fl_render
    shaders/backdrop.frag shaders/backdrop.vert shaders/hidden_area.vert shaders/vignette.frag shaders/vignette.vert
    shaders/brush.frag shaders/brush.vert shaders/lightmap.frag shaders/lightmap.vert shaders/quad.vert
    shaders/sky.frag shaders/sky.vert shaders/studio.vert shaders/tinted.frag)

# How each game's compiler treats light as a whole. Every rule that holds in the level's game applies, in this order,
# and the world's own keys come after them. See docs/light.md.
ericw_tools:
  range: 0.5
  gamma: 1
  minimum_keys: minlight light
  minimum_color_keys: minlight_color mincolor
  bounces: 0
  bounce_scale: 1
  bounce_color: 0
  bounce_nearest: 128
  flag_glow: 1.3  # what Quake 2's 0.65 comes to at half the range
  shader_glow: 0.75
  backsplash: 0.35
  backsplash_distance: 23
  texture_glow: 0.7
  glow_suffixes: _glow _luma
  # These would change the picture, and get a warning. Keys that only tune a compiler's sampling are not listed.
  ignored_world_keys: >-
    _spotlightautofalloff _surflight_radiosity _surflight_atten _surflight_minlight_scale _sky_surface _sun_surface
    _minlight_mottle _minlightmottle _lightcolorscale _floodlight
  ignored_brush_keys: >-
    _shadowself _selfshadow _shadowworldonly _switchableshadow _minlight_exclude _minlight_exclude2 _minlight_exclude3
    _minlight_mottle _minlightmottle _phong_angle_concave _phong_group _light_twosided _light_alpha _litwater
    _autominlight _autominlight_target _lightcolorscale _object_channel_mask _surflight_color _surflight_group
    _surflight_atten _surflight_rescale _surflight_minlight_scale light_origin _ambient _lightmapbrightness
  ignored_sun_keys: _suntexture _dirtscale _dirtgain _bouncescale _diffuse_light2
  ignored_lamp_keys: >-
    _deviance deviance _dirtscale _dirtgain _project_texture _suntexture _surface_radiosity _surflight_group
    _light_channel_mask _shadow_channel_mask _switchableshadow_target _extradist _texcolor _texlightgap
    _fifty_percent_distance _constant_attn _linear_attn
  ignored_shader_keywords: >-
    q3map_floodlight q3map_lightmapbrightness q3map_lightmapgamma q3map_bouncescale q3map_vertexscale q3map_shadeangle
    q3map_colormod q3map_normalimage lightfilter
quake: {not_games: [half-life, quake2, quake3, source], first_fullbright: 224}
quake2: {games: quake2, range: 1, flag_glow: 0.65, minimum_scale: 128, bounces: 1, bounce_scale: 0.85, bounce_color: 0.5}
quake3:
  games: quake3
  range: 2  # the engine doubles a lightmap
  minimum_keys: minlight
  minimum_color_keys: color
  ambient_keys: ambient
  cutoff: 1  # as under q3map2's -fast, which nearly all levels are compiled with
  flag_glow: 0  # Radiant leaves stale flags on faces
  shadow_keys: castShadows cs
  bounce_scale: 0.2
  bounce_color: 1
  bounce_nearest: 0
half_life:
  games: half-life
  range: 2
  gamma: 1.818
  minimum_keys: ""
  minimum_scale: 64
  shadow_keys: zhlt_lightflags
  bounces: 3
  bounce_scale: 0.446
  bounce_color: 1
  bounce_nearest: 0
  reflect_gamma: 1.76
  texture_light_files: lights.rad *.rad
source:
  games: source
  range: 0.2195
  gamma: 2.2
  minimum_keys: ""
  minimum_scale: 128
  bounces: 3
  bounce_scale: 0.637
  bounce_color: 1
  bounce_nearest: 0
  reflect_gamma: 2.2
  texture_light_files: lights.rad *.rad

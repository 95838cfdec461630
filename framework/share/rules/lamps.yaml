# What an entity gives as light. Every rule that fits applies, in this order. A rule fits if all of its conditions hold:
# the class, each key of `has` set to something other than 0, and each bit of `spawnflags`. See docs/light.md.

# Quake and Quake 2, by ericw-tools. The other games start from these.
lamp: {match: "light*", gives: lamp, strength: 300}
aimed: {match: [light_spot, light_environment], aims: true}
template: {has: surface, gives: template}
lower_dome: {has: sunlight3, gives: lower_dome}
upper_dome: {has: sunlight2, gives: upper_dome}
sun: {has: sun, gives: sun}
environment: {match: light_environment, gives: sun}
sky_spot: {match: light_spot, has: sky, gives: sun}
switched_off: {not_games: quake3, has: targetname, spawnflags: 1, starts_off: true}
quake2_cone: {games: quake2, cone: 20}

# Quake 3, by q3map2: 7500 L / d^2, or 7500 L / 8000 - d under the first flag unless it has a target.
quake3: {games: quake3, falloff: inverse_square, scale: 0.457764, nearest: 16, angle_scale: 1, normalized: true,
         scale_key: scale}
quake3_linear: {games: quake3, spawnflags: 1, falloff: linear, scale: 0.9375, angle_scale: 0, fade_key: fade}
quake3_no_angle: {games: quake3, spawnflags: 2, angle_scale: 0}
quake3_as_written: {games: quake3, spawnflags: 32, normalized: false}
quake3_spot: {games: quake3, has: target, falloff: inverse_square, scale: 0.457764, angle_scale: 1, radius: 64}
quake3_junior: {games: quake3, match: lightJunior, gives: nothing}

# Half-Life, by hlrad: L^3 / (10 d^2). A sun's sky is as bright as the sun, unless a key says otherwise.
half_life: {games: half-life, falloff: inverse_square, strength: 255, scale: 0.00000610352, power: 3, nearest: 1,
            angle_scale: 1, cone: 20, fade_key: fade, sky_scale: 0.88, sky_like_sun: true}
texture_light: {match: light_surface, gives: texture_light}
texture_lights: {match: info_texlights, gives: texture_lights}
half_life_helpers: {match: [light_shadow, light_bounce, light_dynamic, light_glspot], gives: nothing}

# Source, by vrad: L at 100 units, with colours in sRGB.
source: {games: source, falloff: inverse_square, strength: 255, scale: 0.610352, color_gamma: 2.2, nearest: 1,
         angle_scale: 1, cone: 20, sky_key: ambient, sky_scale: 1.77}

dynamic: {has: nostaticlight, gives: nothing}

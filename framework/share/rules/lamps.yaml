# What an entity gives as light. Every rule that fits applies, in this order. A rule fits if all of its conditions hold:
# the class, each key of `has` set to something other than 0, and each bit of `spawnflags`. See docs/light.md.
lamp: {match: "light*", gives: lamp}
aimed: {match: [light_spot, light_environment], aims: true}
template: {has: surface, gives: template}
lower_dome: {has: sunlight3, gives: lower_dome}
upper_dome: {has: sunlight2, gives: upper_dome}
sun: {has: sun, gives: sun}
environment: {match: light_environment, gives: sun}
sky_spot: {match: light_spot, has: sky, gives: sun}
switched_off: {has: targetname, spawnflags: 1, starts_off: true}
dynamic: {has: nostaticlight, gives: nothing}

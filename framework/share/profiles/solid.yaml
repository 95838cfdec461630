# For engines that collide with the drawn triangles: clip, skip and outside faces stay, and only buried ones go.
mesh.keep: touchable
optimize.outside: false

# What can be seen, in as few triangles as it takes. Every key has its default: levelc --print-profile shows them.

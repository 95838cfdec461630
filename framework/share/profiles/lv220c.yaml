# What lv220c writes: every face of every valid brush and every entity, in file order.
textures.fold_case: false
textures.shift_by_image: false
textures.see_through: false
textures.game_files: false
mesh.keep: all
optimize.hidden: false
optimize.outside: false
optimize.merge: false
optimize.cracks: false
entities.keep_omitted: true
entities.fold: false
entities.fields: literal
map.expand_external: false
models.place: false

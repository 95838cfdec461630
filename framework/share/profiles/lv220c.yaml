# What lv220c writes: every face of every valid brush and every entity, in file order.
textures: {fold_case: false, shift_by_image: false}
mesh: {keep: all}
optimize: {hidden: false, outside: false, merge: false, cracks: false}
entities: {keep_omitted: true, fold: false, fields: literal}
map: {expand_external: false}

# Assembles share/levelc in the build tree. A file is copied again when it changes.

# levelc_share(<destination> <folder> <glob>) copies a folder's matching files, with their subfolders.
function(levelc_share destination folder pattern)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
    foreach(name IN LISTS names)
        configure_file(${folder}/${name} ${LEVELC_DATA_DIR}/${destination}/${name} COPYONLY)
    endforeach()
endfunction()

levelc_share(profiles ${CMAKE_CURRENT_SOURCE_DIR}/profiles *.yaml)
levelc_share(rules ${CMAKE_CURRENT_SOURCE_DIR}/rules *.yaml)

# What `levelc --init` copies.
levelc_share(init ${CMAKE_CURRENT_SOURCE_DIR}/init *)
levelc_share(init/textures ${PROJECT_SOURCE_DIR}/docs/examples/textures *.png)
levelc_share(init/src ${LEVELC_RUNTIME_DIR} lun.h)
levelc_share(init/models ${PROJECT_SOURCE_DIR}/docs/examples/models *)
levelc_share(init/src/lunx ${LEVELC_RUNTIME_DIR} lunx*.h)
levelc_share(init/src/bare ${PROJECT_SOURCE_DIR}/formats/nds/viewer boot.s)

# There the FGD gives the type numbers, and TrenchBroom would not know a class whose name ends in `;N`.
set(sample ${PROJECT_SOURCE_DIR}/docs/examples/cellar.map)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sample})
file(READ ${sample} level)
string(REGEX REPLACE "(\"classname\" \"[a-z_]+);[0-9]+" "\\1" level "${level}")
file(CONFIGURE OUTPUT ${LEVELC_DATA_DIR}/init/maps/cellar.map CONTENT "@level@" @ONLY)

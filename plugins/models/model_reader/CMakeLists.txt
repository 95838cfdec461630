if(WIN32)
    # tinygltf_windows.cpp compiles the library in. It includes <windows.h>, whose macros must reach no other file.
    add_compile_definitions(TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE)
    set_source_files_properties(tinygltf_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
    find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
    include_directories(SYSTEM ${TINYGLTF_INCLUDE_DIR})
    set(tinygltf "")
else()
    find_package(TinyGLTF REQUIRED)
    set(tinygltf TinyGLTF::TinyGLTF)
    set(LEVELC_MODULE_LINK_OPTIONS "")  # the library loads the shared libstdc++ anyway
endif()

levelc_builtin_plugin(model_reader levelc::geometry levelc::ase levelc::mdl levelc::obj ${tinygltf})

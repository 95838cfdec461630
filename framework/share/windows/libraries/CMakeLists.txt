# The third-party libraries of the Windows package, as static libraries, from the source packages in SOURCES.
cmake_minimum_required(VERSION 3.22)
project(levelc_libraries LANGUAGES C CXX)
include(ExternalProject)

# A library whose own build does what is needed.
function(build_project package)
    ExternalProject_Add(${package} SOURCE_DIR ${SOURCES}/${package}
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2
                   -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX} ${ARGN})
endfunction()

build_project(yaml-cpp -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF -DYAML_CPP_BUILD_CONTRIB=OFF
    -DCMAKE_UNITY_BUILD=ON)
build_project(pugixml)
build_project(libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF)
build_project(libzip -DBUILD_SHARED_LIBS=OFF -DBUILD_TOOLS=OFF -DBUILD_REGRESS=OFF -DBUILD_EXAMPLES=OFF -DBUILD_DOC=OFF
    -DENABLE_WINDOWS_CRYPTO=OFF -DENABLE_GNUTLS=OFF -DENABLE_MBEDTLS=OFF -DENABLE_OPENSSL=OFF -DENABLE_BZIP2=OFF
    -DENABLE_LZMA=OFF)

# Of these, levelc needs only a part.
ExternalProject_Add(libjpeg-turbo SOURCE_DIR ${SOURCES}/libjpeg-turbo BINARY_DIR jpeg
    CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_C_FLAGS_RELEASE=-O2 -DENABLE_SHARED=OFF -DWITH_SIMD=OFF
               -DWITH_TURBOJPEG=OFF -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX}
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static INSTALL_COMMAND "")
install(FILES ${PROJECT_BINARY_DIR}/jpeg/libjpeg.a TYPE LIB)
install(FILES ${PROJECT_BINARY_DIR}/jpeg/jconfig.h ${SOURCES}/libjpeg-turbo/jpeglib.h ${SOURCES}/libjpeg-turbo/jerror.h
              ${SOURCES}/libjpeg-turbo/jmorecfg.h TYPE INCLUDE)

set(webp ${SOURCES}/libwebp)
file(GLOB decoder ${webp}/src/dec/*.c ${webp}/src/dsp/*.c ${webp}/src/utils/*.c)
list(FILTER decoder EXCLUDE REGEX "(enc|cost|ssim|_mips|_msa|_neon)[^/]*$")
add_library(webp STATIC ${decoder})
target_include_directories(webp PRIVATE ${webp})
install(DIRECTORY ${webp}/src/webp TYPE INCLUDE FILES_MATCHING PATTERN *.h)

set(deflate ${SOURCES}/libdeflate)
file(GLOB inflater ${deflate}/lib/*_decompress.c ${deflate}/lib/adler32.c ${deflate}/lib/utils.c ${deflate}/lib/x86/*.c)
list(FILTER inflater EXCLUDE REGEX "gzip")
add_library(deflate STATIC ${inflater})
target_include_directories(deflate PRIVATE ${deflate})
install(FILES ${deflate}/libdeflate.h TYPE INCLUDE)

add_library(utf8proc STATIC ${SOURCES}/utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
install(FILES ${SOURCES}/utf8proc/utf8proc.h TYPE INCLUDE)

# As C++, so that its errors unwind the binding's frames. Debian's patch keeps its names those of C.
set(lua ${SOURCES}/lua5.4/src)
file(GLOB interpreter ${lua}/l*.c)
list(FILTER interpreter EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib)\\.c$")
set_source_files_properties(${interpreter} PROPERTIES LANGUAGE CXX)
add_library(lua5.4-c++ STATIC ${interpreter})
file(CONFIGURE OUTPUT lua/lua5.4-deb-multiarch.h CONTENT "")
target_include_directories(lua5.4-c++ PRIVATE ${PROJECT_BINARY_DIR}/lua)
target_compile_definitions(lua5.4-c++ PRIVATE LUA_COMPAT_5_3 __USE_MINGW_ANSI_STDIO=1)  # so that scripts run as on Debian
install(FILES ${lua}/lua.hpp ${lua}/lua.h ${lua}/luaconf.h ${lua}/lualib.h ${lua}/lauxlib.h
              ${PROJECT_BINARY_DIR}/lua/lua5.4-deb-multiarch.h DESTINATION include/lua5.4)

file(GLOB options ${SOURCES}/boost/libs/program_options/src/*.cpp)
add_library(boost_program_options STATIC ${options})
target_include_directories(boost_program_options SYSTEM PRIVATE ${CMAKE_INSTALL_PREFIX}/include)
target_compile_features(boost_program_options PRIVATE cxx_std_17)
set_target_properties(boost_program_options PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
install(FILES BoostConfig.cmake BoostConfigVersion.cmake DESTINATION lib/cmake/Boost)

install(TARGETS webp deflate utf8proc lua5.4-c++ boost_program_options)

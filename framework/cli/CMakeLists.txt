set(Boost_USE_STATIC_LIBS ON)  # one library less to load at start-up
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

levelc_library(cli levelc::native Boost::program_options)
target_compile_definitions(levelc_cli PUBLIC LEVELC_VERSION="${PROJECT_VERSION}")

# levelc_command(<name> <dependency>...) makes the program bin/<name> from this folder's sources.
function(levelc_command name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE levelc::cli ${ARGN})
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:levelc_thread_placement>)
    target_link_options(${name} PRIVATE ${LEVELC_COMMAND_LINK_OPTIONS})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${LEVELC_BIN_DIR}>)
endfunction()

levelc_add_subdirectories(.)

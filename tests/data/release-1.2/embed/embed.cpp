// Turns a map that is held in memory into slab.lun and slab.glb.
#include <levelc/convert.hpp>
#include <levelc/native.hpp>

#include <fstream>
#include <iostream>

constexpr const char* slab = R"({
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) stone [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 64 16 ) ( 64 64 17 ) ( 64 65 16 ) stone [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 64 16 ) ( 65 64 16 ) ( 64 64 17 ) stone [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 64 16 ) ( 64 65 16 ) ( 65 64 16 ) stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
}
})";

int main() {
#ifdef LEVELC_PREFIX
    levelc::Registry registry(levelc::native_module_loader());
    registry.add_installation(LEVELC_PREFIX);
#else
    levelc::Registry registry;
    levelc::add_linked_plugins(registry);
#endif
    const levelc::MemoryFileSystem files;  // textures and other side files would be added here
    const levelc::Request request{.outputs = {{"slab.lun"}, {"slab.glb"}},
                                  .profile = {.name = "lunna", .settings = {"transform.scale=0.5"}}};

    const levelc::Result result = levelc::convert({"slab.map", slab}, request, files, registry);

    for (const levelc::Message& message : result.messages)
        std::cerr << levelc::message_line(message) << '\n';
    if (result.status != levelc::Status::success)
        return 1;
    for (const levelc::Output& output : result.outputs)
        std::ofstream(output.file.path, std::ios::binary) << output.file.bytes;
    std::cout << levelc::report_json({&result, 1});
    return 0;
}

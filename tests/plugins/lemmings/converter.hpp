// The Lemmings plugins on a host in memory.
#pragma once

#include "framework/core/yaml/yaml.hpp"
#include "plugins/lemmings/art/describe.hpp"
#include "plugins/lemmings/lemmings_png/writer.hpp"
#include "plugins/lemmings/levels/options.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/lvl/lvl.hpp"
#include "plugins/lemmings/nxlv/nxlv.hpp"
#include "tests/support/fake_context.hpp"

namespace levelc::lemmings {

struct Converter : test::FakeContext {
    Converter() : FakeContext(options) {
        set("textures.paths", Value());
        yaml_reader = core::parse_yaml;
    }

    void set_list(std::string_view key, const std::string& item) {
        set(key, Value{.kind = Value::Kind::list, .items = {{.kind = Value::Kind::scalar, .text = item}}});
    }

    /// A .lvl or a .nxlv.
    Scene read(const std::string& bytes) {
        const File file = add_file("level", bytes);
        return is_lvl(bytes) ? read_lvl(file, *this) : read_nxlv(file, *this);
    }

    std::string convert(const Scene& scene, void (*writer)(const Scene&, WriteContext&)) {
        writer(scene, *this);
        return std::exchange(output, {});
    }

    std::string to_nxlv(const std::string& bytes) { return convert(read(bytes), write_nxlv); }
    lvl::Level to_lvl(const std::string& bytes) { return lvl::parse(convert(read(bytes), write_lvl)); }
};

}  // namespace levelc::lemmings

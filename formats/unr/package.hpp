// The container of Unreal 1's files (.unr, .wot, .utx, .u): tables of names and objects, and the objects' encodings.
#pragma once

#include <levelc/bytes.hpp>
#include <levelc/scene.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace levelc::unr {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t max_name_bytes = 256;
inline constexpr std::size_t max_records = 2'000'000;  // in one table or array

/// 0 is no object, n is export n - 1, and -n is import n - 1.
using Ref = std::int32_t;

struct Object {
    std::string_view name{};
    std::string_view class_name{};
    Ref outer = 0;                       // the package or group that holds it
    std::uint32_t flags = 0;             // this and the rest: of exports only
    std::uint32_t offset = 0, size = 0;  // lie within the file
};

/// Its views point into the file's bytes. Every `outer` is valid.
struct Package {
    std::string_view bytes{};
    FileId file = 0;
    std::uint16_t version = 0;
    std::vector<std::string_view> names{};
    std::vector<Object> imports{}, exports{};
};

bool recognizes(std::string_view bytes);

Package read_package(std::string_view bytes, FileId file);

/// `ref` must be valid and not 0.
const Object& object_at(const Package& package, Ref ref);

/// Null in a package of textures, sounds or scripts.
const Object* find_level(const Package& package);

/// An object's full name, `Package.Group.Name`.
struct ObjectPath {
    std::string_view package{};  // empty for the file's own objects
    std::string_view group{};    // the innermost, if it has any
    std::string_view name{};
};

/// `ref` must be valid and not 0.
ObjectPath path_of(const Package& package, Ref ref);

/// Reads a package's encodings. Every count, name and reference that it returns has been checked.
class Stream : public ByteReader {
public:
    explicit Stream(const Package& package);
    /// Stands at the start of an export, and cannot read past its end.
    Stream(const Package& package, const Object& object);

    const Package& package() const { return package_; }

    /// A signed number of one to five bytes.
    std::int32_t compact();
    /// Vets the length of an array whose records take at least `bytes_each`.
    std::size_t checked_count(std::int64_t count, std::size_t bytes_each) const;
    /// Vets an index that was read at `where`.
    static Index checked_index(std::int64_t index, std::size_t size, std::string_view what, SourcePos where);
    Index index(std::size_t size, std::string_view what);
    std::string_view name();
    Ref ref();
    /// A reference to one of the file's own objects of this class, or to none.
    const Object* export_of_class(std::string_view class_name);
    Vec3 vector();
    std::string text();
    std::string_view text_to_nul();

private:
    const Package& package_;
};

/// What every object begins with.
struct Properties {
    struct Link {
        std::string key{};
        Ref target = 0;
        SourcePos origin{};
    };

    std::vector<Property> values{};  // as T3D spells them; arrays, maps and most structs are left out
    std::vector<Link> links{};       // those that name an object, once more
};

Properties read_properties(Stream& stream, const Object& object);

/// Where a key is repeated, the last; a link to nothing if it is absent.
Properties::Link find_link(const Properties& properties, std::string_view key);

/// One of the file's own objects, which must be of this class. Null if `ref` is an import or nothing.
const Object* export_of_class(const Package& package, Ref ref, std::string_view class_name, SourcePos where);

}  // namespace levelc::unr

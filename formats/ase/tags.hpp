// What an ASE file is made of. A tag starts with a star, and has values, or a block of further tags:
//
//     *MESH_VERTEX_LIST {
//         *MESH_VERTEX 0  16.0 0.0 8.0
//     }
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/text.hpp>

namespace levelc::ase {

class Tags {
public:
    Tags(std::string_view text, FileId file) : rest_(text), file_(file) {}

    /// Calls `visit(name)` for each tag of the file, or of the block that the latest tag opens. The name is in lower
    /// case and has no star. Whatever the visitor leaves of a tag is passed over.
    template <class Visit>
    void each(const Visit& visit) {
        if (depth_ > 0)
            open_block();
        const std::size_t depth = ++depth_;
        while (next_tag(depth))
            visit(std::string_view(lower(tag_.substr(1))));
        --depth_;
    }

    /// The next value of the latest tag, without any quotes; empty if it has no more.
    std::string_view text();
    double number();
    Vec3 vector() { return {number(), number(), number()}; }
    /// A whole number, which may be followed by a colon and may come after a label such as "A:".
    Index index();

    SourcePos origin() const { return {file_, line_}; }
    [[noreturn]] void refuse(const std::string& message) const;

private:
    void skip_blanks();
    std::string_view take_word();
    bool at_value();
    void open_block();
    bool next_tag(std::size_t depth);

    std::string_view rest_, tag_;
    FileId file_;
    std::uint32_t line_ = 1;
    std::size_t depth_ = 0;  // the file itself counts as a block
};

}  // namespace levelc::ase

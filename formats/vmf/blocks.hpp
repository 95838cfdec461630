// The syntax of a .vmf: blocks that hold keys and further blocks.
//
//     side { "material" "BRICK/WALL01" dispinfo { "power" "2" } }
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/text.hpp>

#include <span>

namespace levelc::vmf {

/// A key with its value, or the start of a block. The views point into the file.
struct Item {
    std::string_view name{}, value{};
    bool opens_block = false;
    SourcePos origin{};
};

inline bool is_key(const Item& item, std::string_view name) {
    return !item.opens_block && equal_ignoring_case(item.name, name);
}
inline bool is_block(const Item& item, std::string_view name) {
    return item.opens_block && equal_ignoring_case(item.name, name);
}

/// Fills `numbers` from the value, in which brackets count as blanks. It is an Error if it has more or fewer.
void read_numbers(const Item& item, std::span<double> numbers);
double number_in(const Item& item);
Vec3 vector_in(const Item& item);

/// Reads forward and builds no tree, so that what nobody asks for takes no memory.
class BlockReader {
public:
    BlockReader(std::string_view text, FileId file) : text_(text), file_(file) {}

    /// Calls `visit` for each item of the block that was opened last, or at first of the whole file. To enter a block,
    /// `visit` calls this again; a block that it does not enter is skipped.
    template <class Visit>
    void for_each_item(Visit visit) {
        const std::size_t depth = open_.size();
        while (const std::optional<Item> item = next()) {
            visit(*item);
            while (open_.size() > depth)
                next();
        }
    }

private:
    /// Nothing at the end of a block, or of the file.
    std::optional<Item> next();
    /// Whether anything is left.
    bool skip_blanks();
    void advance_to(std::size_t offset);
    std::string_view take_token();
    SourcePos position() const;

    std::string_view text_;
    FileId file_;
    std::size_t at_ = 0, line_start_ = 0;
    std::uint32_t line_ = 1;
    std::vector<Item> open_;  // the blocks that have not ended yet
};

}  // namespace levelc::vmf

// A script is a list of entries, each a name and a block. A block has commands, mostly one a line, and may hold stages,
// which are blocks too. The game draws the stages over one another:
//
//     textures/base/grate {
//         surfaceparm trans
//         { map textures/base/grate.tga
//           alphaFunc GE128 }
//     }
#include "formats/shader/shader.hpp"

#include <levelc/encoding.hpp>

namespace levelc::shader {
namespace {

struct Word {
    std::string_view text{};  // empty at the end of the file
    std::uint32_t line = 0;
};

class Words {
public:
    explicit Words(std::string_view text) : rest_(text) { take(); }

    const Word& peek() const { return next_; }

    Word take() {
        while (!rest_.empty() && (is_blank(rest_[0]) || at_comment(0)))
            advance(is_blank(rest_[0]) ? 1 : rest_[1] == '/' ? rest_.find_first_of("\r\n") : after("*/"));
        Word word{rest_.substr(0, word_size()), line_};
        advance(word.text.size());
        if (word.text.size() > 2 && word.text.front() == '"' && word.text.back() == '"')
            word.text = word.text.substr(1, word.text.size() - 2);
        return std::exchange(next_, word);
    }

    bool at_brace() const { return next_.text == "{" || next_.text == "}"; }

private:
    bool at_comment(std::size_t i) const { return rest_.substr(i, 2) == "//" || rest_.substr(i, 2) == "/*"; }

    std::size_t after(std::string_view end) const {
        const std::size_t found = rest_.find(end, 2);
        return found == std::string_view::npos ? found : found + end.size();
    }

    /// A brace is a word even with no blank around it, but not after a slash, where it is a fence's prefix.
    std::size_t word_size() const {
        const auto is_brace = [&](std::size_t i) {
            return rest_[i] == '}' || (rest_[i] == '{' && (i == 0 || rest_[i - 1] != '/'));
        };
        std::size_t size = 0;
        while (size < rest_.size() && !is_blank(rest_[size]) && !is_brace(size) && !at_comment(size))
            ++size;
        return std::max<std::size_t>(size, 1);
    }

    void advance(std::size_t bytes) {
        const std::string_view passed = rest_.substr(0, bytes);
        for (std::size_t i = 0; i < passed.size(); ++i)
            line_ += passed[i] == '\n' || (passed[i] == '\r' && rest_.substr(i, 2) != "\r\n") ? 1 : 0;
        rest_.remove_prefix(passed.size());
    }

    std::string_view rest_;
    std::uint32_t line_ = 1;
    Word next_;
};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Those that mean something here. All that matter take at least one argument.
bool is_keyword(std::string_view word) {
    return word.starts_with("q3map_") ||
           is_one_of(word, {"rgbgen", "tcgen", "map", "clampmap", "diffusemap", "animmap", "blendfunc", "blend",
                            "alphafunc", "alphatest", "depthfunc", "surfaceparm", "skyparms", "cull", "qer_editorimage",
                            "implicitmap", "implicitmask", "implicitblend"});
}

/// Its first eight words, in lower case; empty where it has fewer.
using Command = std::array<std::string, 8>;

/// A command ends with its line, or before the next keyword on it.
Command take_command(Words& words) {
    Command command;
    const std::uint32_t line = words.peek().line;
    for (std::size_t i = 0; !words.peek().text.empty() && words.peek().line == line && !words.at_brace(); ++i) {
        std::string word = lower(words.peek().text);
        if (i > (is_keyword(command[0]) ? 1 : 0) && is_keyword(word))
            break;
        words.take();
        if (i < command.size())
            command[i] = std::move(word);
    }
    return command;
}

/// People set entries apart with rows of hashes, which are no comment to the game, but do no harm there.
bool skip_divider(Words& words) {
    Words after = words;
    const std::uint32_t line = after.peek().line;
    if (!after.take().text.starts_with('#') || after.peek().text == "{")
        return false;
    while (!after.peek().text.empty() && after.peek().line == line)
        after.take();
    words = after;
    return true;
}

/// How a stage covers what is behind the surface, from least to most.
enum class Cover : std::uint8_t { nothing, added, blended, tested, opaque };

struct Stage {
    std::string image{};
    Cover blend = Cover::opaque;
    bool tested = false, only_where_drawn = false;
    bool by_vertex = false;  // it takes the light of the vertices
    bool reflects = false;   // its image moves with the eye
};

Cover blend_of(const Command& command) {
    if (command[1] == "gl_one" && command[2] == "gl_zero")
        return Cover::opaque;
    if (command[1] == "add" || command[2] == "gl_one")
        return Cover::added;
    return Cover::blended;
}

/// After its "{".
Stage parse_stage(Words& words) {
    Stage stage;
    while (!words.peek().text.empty() && !words.at_brace()) {
        const Command command = take_command(words);
        stage.by_vertex = stage.by_vertex || command[0] == "diffusemap";
        if (is_one_of(command[0], {"map", "clampmap", "diffusemap"}) && !command[1].empty())
            stage.image = command[1];
        else if (command[0] == "animmap")
            stage.image = command[2];
        else if (command[0] == "blendfunc" || command[0] == "blend")
            stage.blend = blend_of(command);
        else if (command[0] == "alphafunc" || command[0] == "alphatest")
            stage.tested = true;
        else if (command[0] == "depthfunc")
            stage.only_where_drawn = command[1] == "equal";
        else if (command[0] == "rgbgen")
            stage.by_vertex = command[1].ends_with("vertex") || command[1] == "lightingdiffuse";
        else if (command[0] == "tcgen")
            stage.reflects = command[1] == "environment";
    }
    return stage;
}

Cover cover_of(const Stage& stage) {
    if (stage.only_where_drawn || (stage.image.starts_with('$') && stage.blend != Cover::opaque))
        return Cover::nothing;  // it only shades what the others drew
    return stage.tested && stage.blend != Cover::added ? Cover::tested : stage.blend;
}

void add_fact(std::vector<std::string>& facts, std::string fact) {
    if (!fact.empty() && facts.size() < max_facts_in_an_entry)
        facts.push_back(std::move(fact));
}

/// The game tries other extensions than the one that is written.
std::string image_name(std::string_view path) {
    return path.starts_with('$') || path == "-" ? std::string() : concat(folder_of(path), stem_of(path));
}

struct Entry {
    TextureFacts facts{};
    std::string editor_image{};
    std::vector<std::string> other_images{};
    Cover cover = Cover::nothing;
    bool is_lit = false;
    std::string glow_image{};  // added on top of what is lit
};

void apply_stage(const Stage& stage, Entry& entry) {
    add_fact(entry.other_images, image_name(stage.image));
    if (stage.image == "$lightmap" || stage.by_vertex) {
        entry.is_lit = true;
        entry.glow_image.clear();
    } else if (entry.is_lit && entry.cover == Cover::opaque && stage.blend == Cover::added && !stage.reflects) {
        entry.glow_image = image_name(stage.image);
    }
    entry.cover = std::max(entry.cover, cover_of(stage));
}

std::string joined(const Command& command) {
    std::string line;
    for (const std::string& word : command)
        append(line, line.empty() || word.empty() ? "" : " ", word);
    return line;
}

void apply_command(const Command& command, Entry& entry) {
    const std::string &keyword = command[0], &argument = command[1];
    if (keyword == "surfaceparm") {
        add_fact(entry.facts.words, "surfaceparm " + argument);
    } else if (keyword == "skyparms") {
        add_fact(entry.facts.words, "surfaceparm sky");
    } else if (keyword == "cull" && is_one_of(argument, {"none", "disable", "twosided"})) {
        add_fact(entry.facts.words, "cull none");
    } else if (keyword == "qer_editorimage") {
        entry.editor_image = image_name(argument);
    } else if (is_one_of(keyword, {"implicitmap", "implicitmask", "implicitblend", "diffusemap"})) {
        add_fact(entry.other_images, image_name(argument));
        const Cover implied = keyword == "implicitmask" ? Cover::tested : Cover::blended;
        entry.cover = std::max(entry.cover, keyword.ends_with("map") ? Cover::opaque : implied);
        entry.is_lit = true;
    } else if (keyword == "q3map_lightimage") {
        add_fact(entry.other_images, image_name(argument));
        add_fact(entry.facts.words, concat(keyword, ' ', image_name(argument)));
    } else if (keyword.starts_with("q3map_")) {
        add_fact(entry.facts.words, joined(command));
    }
    if (keyword.starts_with("q3map_sun") || keyword == "q3map_skylight")
        add_fact(entry.facts.words, "surfaceparm sky");
}

/// Editors show the image that is meant for them, else the one of the entry's own name; a map's texels count in that.
TextureFacts finished(Entry entry) {
    constexpr std::array covers{"", "stages added", "stages blended", "stages tested", "stages opaque"};
    TextureFacts facts = std::move(entry.facts);
    if (entry.cover != Cover::nothing)
        facts.words.emplace_back(covers[static_cast<std::size_t>(entry.cover)]);
    if (entry.cover != Cover::nothing && !entry.is_lit)
        facts.words.emplace_back("stages unlit");
    if (!entry.glow_image.empty())
        facts.words.push_back("glow " + entry.glow_image);
    add_fact(facts.images, std::move(entry.editor_image));
    add_fact(facts.images, facts.name);
    for (std::string& image : entry.other_images)
        add_fact(facts.images, std::move(image));
    return facts;
}

/// Nothing if its braces are wrong.
std::optional<TextureFacts> parse_entry(Words& words) {
    if (words.at_brace())
        return std::nullopt;
    Entry entry{.facts = {.name = std::string(words.take().text)}};
    if (words.take().text != "{")
        return std::nullopt;
    while (words.peek().text != "}") {
        if (words.peek().text.empty())
            return std::nullopt;
        if (!words.at_brace()) {
            apply_command(take_command(words), entry);
            continue;
        }
        words.take();
        const Stage stage = parse_stage(words);
        if (words.take().text != "}")
            return std::nullopt;
        apply_stage(stage, entry);
    }
    words.take();
    return finished(std::move(entry));
}

}  // namespace

std::vector<TextureFacts> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics) {
    if (bytes.size() > max_file_bytes)
        throw Error({file}, "script-limit",
                    concat("the script passes the limit of ", max_file_bytes >> 20U, " MiB; it was skipped"));
    std::string storage;
    std::vector<TextureFacts> entries;
    for (Words words(plain_text(bytes, storage)); !words.peek().text.empty();) {
        if (skip_divider(words))
            continue;
        const Word name = words.peek();
        if (entries.size() == max_entries)
            throw Error({file, name.line}, "script-limit",
                        concat("the script passes the limit of ", max_entries, " entries; it was skipped"));
        std::optional<TextureFacts> entry = parse_entry(words);
        if (!entry) {
            diagnostics.warn(
                {file, name.line}, "bad-script",
                concat("the braces of ", excerpt(name.text), " do not match; the script is used only up to here"));
            break;
        }
        entries.push_back(std::move(*entry));
    }
    return entries;
}

}  // namespace levelc::shader

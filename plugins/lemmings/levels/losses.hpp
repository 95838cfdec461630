// What a conversion cannot carry over, gathered into one warning of each kind.
#pragma once

#include <levelc/context.hpp>

#include <string>
#include <vector>

#include "formats/nxlv/level.hpp"

namespace levelc::lemmings {

class Losses {
public:
    /// `what` and `remedy` read as "what (subjects); remedy". Those with the same `what` make one warning.
    void add(SourcePos origin, std::string_view code, std::string_view what, std::string_view remedy,
             std::string subject = {});

    /// A warning names the first few subjects and lines; the report has them all, under `name`.
    void report(Context& context, std::string_view name = "losses") const;

private:
    struct Loss {
        std::string code, what, remedy;
        std::vector<SourcePos> origins{};
        std::vector<std::string> subjects{};
    };

    std::vector<Loss> losses_;
};

template <class Part>
SourcePos origin_of(const Part& part) {
    return part.source.entry.origin;
}

/// The line of a header key, or else the file.
SourcePos origin_of(const nxlv::Header& header, std::string_view key);

/// "style:name"
std::string full_name(const nxlv::Piece& piece);

}  // namespace levelc::lemmings

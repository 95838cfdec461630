#include "formats/base64/base64.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace levelc::base64 {

std::string encode(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Digits = iterators::base64_from_binary<iterators::transform_width<std::string_view::iterator, 6, 8>>;
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    std::copy(Digits(bytes.begin()), Digits(bytes.end()), text.begin());
    return text;
}

}  // namespace levelc::base64

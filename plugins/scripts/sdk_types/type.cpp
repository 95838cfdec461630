#include "plugins/scripts/sdk_types/type.hpp"

namespace levelc::scripts {

void swap_values(const Type& type, void* a, void* b) {
    if (type.swap != nullptr)
        type.swap(a, b);
    else if (type.kind == Kind::text)
        static_cast<std::string*>(a)->swap(*static_cast<std::string*>(b));
    else  // a number or a vector
        std::swap_ranges(static_cast<char*>(a), static_cast<char*>(a) + type.size, static_cast<char*>(b));
}

std::size_t weight_of(const Type& type, void* address) {
    std::size_t weight = 0;
    if (type.kind == Kind::text) {
        weight = static_cast<std::string*>(address)->size();
    } else if (type.kind == Kind::bytes) {
        weight = static_cast<std::vector<std::uint8_t>*>(address)->size();
    } else if (type.element != nullptr) {
        const std::size_t count = type.count(address);
        if (type.kind == Kind::list && type.resize != nullptr)
            weight = count * type.element().size;
        for (std::size_t i = 0; i < count; ++i)
            weight += weight_of(type.element(), element_of(type, address, i));
    }
    for (const Field& field : type.fields)
        weight += weight_of(field.type(), field.in(address));
    return weight;
}

}  // namespace levelc::scripts

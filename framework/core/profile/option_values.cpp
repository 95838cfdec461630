#include "framework/core/profile/option_values.hpp"

#include "framework/core/builtin/builtin.hpp"
#include "framework/core/plugin_set.hpp"
#include "framework/game/wording.hpp"

namespace levelc::core {
namespace {

[[noreturn]] void refuse_value(const Option& option, const Value& value, std::string_view wanted) {
    const std::string got = value.kind == Value::Kind::scalar ? excerpt(value.text)
                            : value.kind == Value::Kind::list ? "a list"
                            : value.kind == Value::Kind::map  ? "a map"
                                                              : "nothing";
    throw Error(value.origin, "bad-option", concat(option.key, " must be ", wanted, ", not ", got));
}

std::string flag_text(const Option& option, const Value& value) {
    const std::string word = lower(value.text);
    if (has_word("true yes on", word))
        return "true";
    if (has_word("false no off", word))
        return "false";
    refuse_value(option, value, "true or false");
}

void check_number(const Option& option, const Value& value) {
    const bool whole = option.type == OptionType::integer;
    const std::optional<double> number = parse_number(value.text);
    if (number && (!whole || parse_integer(value.text)) && *number >= option.min && *number <= option.max)
        return;
    const bool has_min = option.min > Option().min, has_max = option.max < Option().max;
    const std::string range = has_min && has_max ? concat(" from ", option.min, " to ", option.max)
                              : has_min          ? concat(" of at least ", option.min)
                              : has_max          ? concat(" of at most ", option.max)
                                                 : "";
    const bool has_comma = !whole && value.text.find(',') != std::string::npos;
    refuse_value(option, value,
                 concat(whole ? "a whole number" : "a number", range, has_comma ? " with a decimal point" : ""));
}

void check_scalar(const Option& option, Value& value, std::string_view folder) {
    const bool is_path = option.type == OptionType::path || option.type == OptionType::path_list;
    if (option.type == OptionType::flag) {
        value.text = flag_text(option, value);
    } else if (option.type == OptionType::integer || option.type == OptionType::number) {
        check_number(option, value);
    } else if (!option.choices.empty()) {
        if (!has_word(option.choices, value.text))
            refuse_value(option, value, listed(split(option.choices)));
    } else if (value.kind != Value::Kind::scalar) {
        refuse_value(option, value, concat(is_list(option) ? "a list of " : "", is_path ? "paths" : "text"));
    } else if (is_path && !value.text.empty()) {
        value.text = joined(folder, with_forward_slashes(value.text));
    }
}

void merge_value(Value& base, Value later) {
    if (base.kind != Value::Kind::map || later.kind != Value::Kind::map) {
        base = std::move(later);
        return;
    }
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < base.items.size(); ++i)
        places.emplace(base.items[i].key, i);
    for (Value& item : later.items) {
        if (const auto place = places.find(item.key); place != places.end())
            merge_value(base.items[place->second], std::move(item));
        else
            base.items.push_back(std::move(item));
    }
}

}  // namespace

bool is_list(const Option& option) {
    return option.type == OptionType::text_list || option.type == OptionType::path_list;
}

Value default_value(const Option& option) {
    if (option.type == OptionType::tree)  // levelc's own may start from a file of framework/share
        return builtin_document(option.fallback).value_or(Value{});
    if (is_list(option))
        return {.kind = Value::Kind::list};
    const bool is_unset_flag = option.type == OptionType::flag && option.fallback.empty();
    return {.kind = Value::Kind::scalar, .text = std::string(is_unset_flag ? "false" : option.fallback)};
}

Value checked_value(const Option& option, Value value, std::string_view folder) {
    value.key.clear();
    if (value.kind == Value::Kind::empty)
        return default_value(option);
    if (option.type == OptionType::tree)
        return value;
    if (!is_list(option)) {
        check_scalar(option, value, folder);
        return value;
    }
    if (value.kind != Value::Kind::list)
        value = {.kind = Value::Kind::list, .items = {value}, .origin = value.origin};
    for (Value& item : value.items)
        check_scalar(option, item, folder);
    return value;
}

void merge_option(const Option& option, Value& base, Value later) {
    if (option.type == OptionType::tree && base.kind == Value::Kind::list && later.kind == Value::Kind::list)
        base.items.insert(base.items.end(), later.items.begin(), later.items.end());
    else
        merge_value(base, std::move(later));
}

}  // namespace levelc::core

#pragma once

// What the parts of the reader of Fractint's parameter files share.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "app/files/locations/formats.hpp"

namespace mandelscope {

/// `name { key=value key=a/b/c ... }`. Keys and all values but the colours are in lower case.
struct FractintEntry {
    std::string name;
    std::map<std::string, std::string, std::less<>> values;

    [[nodiscard]] bool has(std::string_view key) const { return values.contains(key); }
    [[nodiscard]] std::string_view text(std::string_view key, std::string_view usual = {}) const {
        const auto found = values.find(key);
        return found == values.end() ? usual : std::string_view(found->second);
    }
    /// The parts between slashes. One that is empty or missing is "0".
    [[nodiscard]] std::string_view part(std::string_view key, std::size_t index,
                                        std::string_view usual = {}) const;
    [[nodiscard]] double number(std::string_view key, std::size_t index = 0,
                                std::string_view usual = {}) const {
        return parseNumber(part(key, index, usual), key);
    }
};

// These throw InputError.

/// The formula, in the rectangle that a screen of 4 by 3 shows.
View fractintView(const FractintEntry& entry);
/// Only for an entry whose `colors` lists them.
Look fractintLook(const FractintEntry& entry);

}  // namespace mandelscope

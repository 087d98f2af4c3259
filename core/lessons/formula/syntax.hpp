#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mandelscope {

inline constexpr std::size_t longestFormula = 10'000;
/// For brackets, and for names that stand for formulas with further names.
inline constexpr int deepestFormula = 50;

/// A lesson's formula as a tree. It is both evaluated and translated to C++.
struct Expression {
    enum class Kind : std::uint8_t { Number, Name, Negation, Operation, Element, Call, Sum };

    Kind kind = Kind::Number;
    /// The digits or the operator; or the name of the size, buffer, function or sum's counter.
    std::string text;
    std::vector<Expression> parts;
    double number = 0;

    [[nodiscard]] bool isWholeNumber() const { return text.find_first_of(".eE") == std::string::npos; }
};

/// Throws InputError, also for a function that does not exist.
Expression parseFormula(std::string_view text);

[[noreturn]] void failInFormula(std::string_view text, std::string_view why);

}  // namespace mandelscope

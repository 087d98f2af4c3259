#include "core/lessons/host_code/cpp_value.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "core/base/float_text.hpp"

namespace mandelscope {
namespace {

using Type = CppValue::Type;
using Binding = CppValue::Binding;

/// Stands in for infinity, which would turn a product with 0 into NaN.
constexpr double vastBound = 1e150;

bool fitsAnInt(const CppValue& value) {
    return value.least > INT32_MIN && value.most <= INT32_MAX;
}

double magnitudeOf(const CppValue& value) {
    return std::max(std::abs(value.least), std::abs(value.most));
}

/// The range of the result, and whether it is whole.
CppValue rangeOf(char sign, const CppValue& a, const CppValue& b) {
    const auto between = [&](std::initializer_list<double> ends) {
        return CppValue{.whole = a.whole && b.whole,
                        .least = std::max(std::min(ends), -vastBound),
                        .most = std::min(std::max(ends), vastBound)};
    };
    if (sign == '+') return between({a.least + b.least, a.most + b.most});
    if (sign == '-') return between({a.least - b.most, a.most - b.least});
    if (sign == '*') return between({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
    if (sign == '%') return between({a.least < 0 ? -magnitudeOf(b) : 0, a.most > 0 ? magnitudeOf(b) : 0});
    const bool whole = a.whole && b.whole;
    const auto quotient = [&](double x, double y) { return whole ? std::trunc(x / y) : x / y; };
    if (b.least > 0 || b.most < 0)
        return between({quotient(a.least, b.least), quotient(a.least, b.most), quotient(a.most, b.least),
                        quotient(a.most, b.most)});
    const double bound = whole ? magnitudeOf(a) : vastBound;
    return between({-bound, bound});
}

std::string within(const CppValue& value, Binding loosest) {
    return value.binding > loosest ? "(" + value.text + ")" : value.text;
}

}  // namespace

CppValue CppValue::number(double value, bool whole) {
    const bool small = whole && value <= INT32_MAX;
    return {small ? fmt::format("{:.0f}", value) : floatText(value), small ? Type::Int : Type::Double, whole,
            value, value};
}

std::string CppValue::asInt() const {
    return type == Type::Int ? text : "int(" + text + ")";
}

CppValue cppOperation(std::string_view sign, const CppValue& left, const CppValue& right) {
    const bool compares = sign == "<" || sign == "==";
    CppValue result = compares ? CppValue{.most = 1} : rangeOf(sign[0], left, right);
    result.uses = left.uses;
    result.uses.insert(right.uses.begin(), right.uses.end());
    const bool ints = left.type == Type::Int && right.type == Type::Int && fitsAnInt(result);
    if (!ints && !compares) result.type = Type::Double;
    if (!ints && sign == "%") {
        result.text = fmt::format("std::fmod({}, {})", left.text, right.text);
        return result;
    }
    const bool multiplies = sign == "*" || sign == "/" || sign == "%";
    result.binding = multiplies ? Binding::Product : Binding::Addition;
    const bool widens = !ints && left.type != Type::Double && right.type != Type::Double;
    result.text = fmt::format("{} {} {}", widens ? "double(" + left.text + ")" : within(left, result.binding),
                              sign, within(right, multiplies ? Binding::Atom : Binding::Product));
    if (compares || (!ints && sign == "/" && result.whole)) {
        result.text = (compares ? "int(" : "std::trunc(") + result.text + ")";
        result.binding = Binding::Atom;
    }
    return result;
}

CppValue cppNegation(const CppValue& value) {
    const std::string operand =
        value.text.starts_with('-') ? "(" + value.text + ")" : within(value, Binding::Atom);
    return {"-" + operand, value.type, value.whole, -value.most, -value.least, Binding::Atom, value.uses};
}

CppValue cppCall(const std::string& function, const std::vector<CppValue>& given, int array) {
    const CppValue& a = given.front();
    const CppValue& b = given.back();
    CppValue result{.type = Type::Double, .whole = false};
    std::vector<std::string> texts;
    for (const CppValue& each : given) {
        texts.push_back(each.text);
        result.uses.insert(each.uses.begin(), each.uses.end());
    }
    const std::string arguments = fmt::to_string(fmt::join(texts, ", "));
    const bool ints = a.type == Type::Int && b.type == Type::Int;
    const auto is = [&](std::string text, bool isInt, bool whole, double least, double most) {
        return CppValue{std::move(text), isInt ? Type::Int : Type::Double, whole, least, most, Binding::Atom,
                        result.uses};
    };
    if (function == "min" || function == "max") {
        const auto pick = [&](double x, double y) {
            return function == "min" ? std::min(x, y) : std::max(x, y);
        };
        return is(fmt::format("std::{}{}({})", function, ints ? "" : "<double>", arguments), ints,
                  a.whole && b.whole, pick(a.least, b.least), pick(a.most, b.most));
    }
    if (function == "roundUp") {
        const bool small = ints && magnitudeOf(a) + magnitudeOf(b) <= INT32_MAX;
        return is(fmt::format("roundUp{}({})", small ? "" : "<double>", arguments), small, a.whole && b.whole,
                  b.least > 0 ? a.least : a.least - magnitudeOf(b), a.most + magnitudeOf(b));
    }
    if (function == "floor") {
        const std::string floor = "std::floor(" + arguments + ")";
        const bool small = magnitudeOf(a) < INT32_MAX;
        return is(small ? "int(" + (a.least >= 0 ? arguments : floor) + ")" : floor, small, true,
                  std::floor(a.least), std::floor(a.most));
    }
    if (function == "sqrt") {
        return is(
            a.type == Type::Float ? "std::sqrt(double(" + arguments + "))" : "std::sqrt(" + arguments + ")",
            false, false, 0, std::sqrt(magnitudeOf(a)));
    }
    if (function != "random")
        return is(function + "(" + arguments + ")", true, true, 0, std::max(1.0, b.most + 1));
    result.uses.insert("random()");
    return is(fmt::format("noise({}, {})", array, arguments), false, false, 0, 1);
}

}  // namespace mandelscope

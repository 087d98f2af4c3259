#include "core/reduction/request.hpp"

#include <cmath>

#include <fmt/core.h>

namespace mandelscope {
namespace {

template <typename T>
SharedValues sharedAs(const SharedValues& values) {
    return !values || std::holds_alternative<std::vector<T>>(*values) ? values
                                                                      : share(convertedTo<T>(*values));
}

template <typename T>
Reduction withElements(Reduction reduction) {
    reduction.x = sharedAs<T>(reduction.x);
    reduction.y = sharedAs<T>(reduction.y);
    return reduction;
}

}  // namespace

std::string_view typeNameOf(const Values& values) {
    return std::array{"float32", "float64", "int32", "int64"}.at(values.index());
}

std::size_t elementBytesOf(const Values& values) {
    return std::visit([](const auto& typed) { return sizeof(typed[0]); }, values);
}

bool holdsIntegers(const Values& values) {
    return typeNameOf(values).starts_with("int");
}

std::size_t Reduction::length() const {
    return std::min(lengthOf(*x), prefix.value_or(lengthOf(*x)));
}

double Reduction::bytes() const {
    return static_cast<double>(length() * elementBytesOf(*x) * (y ? 2 : 1));
}

Reduction Reduction::checked() const {
    const std::string_view name = nameOf(operationNames, operation);
    if (takesTwoArrays(operation) != (y != nullptr))
        throw InputError(fmt::format("{} takes {}", name, y ? "one array, not two" : "two arrays"));
    if (y && lengthOf(*x) != lengthOf(*y)) {
        throw InputError(
            fmt::format("the arrays differ in length: {} and {} elements", lengthOf(*x), lengthOf(*y)));
    }
    if (length() > mostElementsToReduce)
        throw InputError(
            fmt::format("{} elements are above the limit of {}", length(), mostElementsToReduce));
    if (length() == 0 && (picksAnElement(operation) || operation == Operation::Mean))
        throw InputError(fmt::format("an empty array has no {}", name));
    Reduction promoted = *this;
    if (y && x->index() != y->index())
        promoted = holdsIntegers(*x) && holdsIntegers(*y) ? withElements<std::int64_t>(*this)
                                                          : withElements<double>(*this);
    return promoted;
}

Reduction Reduction::inFloats() const {
    return withElements<float>(*this);
}

double asDouble(const Scalar& value) {
    return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

std::string toText(const Scalar& value) {
    if (std::isnan(asDouble(value))) return "nan";  // whatever its sign bit
    return std::visit([](auto number) { return fmt::format("{}", number); }, value);
}

}  // namespace mandelscope

#pragma once

#include <algorithm>
#include <vector>

#include <QByteArray>

namespace mandelscope {

/// A .npy file made without the program's own writer. A type such as ">f4" stores the bytes reversed.
template <typename T>
QByteArray npyBytes(const QByteArray& type, const std::vector<T>& values, QByteArray shape = {}) {
    if (shape.isEmpty()) shape = "(" + QByteArray::number(values.size()) + ",)";
    const QByteArray header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + ", }";
    QByteArray bytes = QByteArray("\x93NUMPY\x01\x00\x76\x00", 10) + header.leftJustified(117) + '\n';
    for (const T& value : values) {
        QByteArray element(reinterpret_cast<const char*>(&value), sizeof(T));
        if (type.startsWith('>')) std::ranges::reverse(element);
        bytes += element;
    }
    return bytes;
}

}  // namespace mandelscope

// A plain structure crosses as a row of integers, one for each four of its bytes, and only those that differ
// from a row that the other side already has.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "lambdavr/game/protocol/wire/bits.h"

namespace fl::wire {

using Row = std::span<const int32_t>;

// What four bytes hold. Whatever is sent, a float arrives finite and within a million.
struct Column {
    static constexpr float kInteger = 0;
    static constexpr float kExactFloat = -1;

    float steps = kInteger;  // For a float that is rounded: how many there are in 1.
    int order = 1;           // About how many bits it usually changes by.
    size_t offset = 0;       // In the structure.
};

using Columns = std::span<const Column>;

void pack(Columns columns, const void* plain, int32_t* row);
void unpack(Columns columns, const int32_t* row, void* plain);

void writeChanges(BitWriter& out, Columns columns, Row before, Row now);
void readChanges(BitReader& in, Columns columns, std::span<int32_t> row);

template <typename Plain>
struct Layout {
    using Words = std::array<int32_t, sizeof(Plain) / 4>;

    constexpr Layout() {
        for (size_t word = 0; word < columns.size(); ++word) columns[word].offset = word * 4;
    }

    constexpr void set(size_t offset, size_t size, Column kind) {
        for (Column& column : columns) {
            if (column.offset >= offset && column.offset < offset + size)
                column = {kind.steps, kind.order, column.offset};
        }
    }

    // Before all but those that were put first earlier. A change costs the less, the nearer it is to the
    // last.
    constexpr void putFirst(size_t offset, size_t size) {
        const auto first = std::ranges::find(columns, offset, &Column::offset);
        std::rotate(columns.begin() + firstCount, first, first + size / 4);
        firstCount += size / 4;
    }

    Words pack(const Plain& plain) const {
        Words row;
        wire::pack(columns, &plain, row.data());
        return row;
    }

    Plain unpack(Row row) const {
        Plain plain;
        wire::unpack(columns, row.data(), &plain);
        return plain;
    }

    std::array<Column, sizeof(Plain) / 4> columns{};
    size_t firstCount = 0;
};

// For Layout's functions.
#define FL_FIELD(Plain, field) offsetof(Plain, field), sizeof(std::declval<Plain>().field)

// Rows of one layout, by rising id.
struct Table {
    std::vector<int> ids;
    std::vector<int32_t> words;

    void add(int id, Row row) {
        ids.push_back(id);
        words.insert(words.end(), row.begin(), row.end());
    }

    Row row(size_t place) const {
        const size_t width = words.size() / ids.size();
        return Row(words).subspan(place * width, width);
    }
};

// Once `out` has `mostBytes`, the remaining changes wait. Returns what the reader will have.
Table writeChanges(BitWriter& out, Columns columns, const Table& before, Table now, size_t mostBytes);

// Ids are below `idLimit`.
Table readChanges(BitReader& in, Columns columns, const Table& before, int idLimit);

}  // namespace fl::wire

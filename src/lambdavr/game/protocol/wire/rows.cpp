#include "lambdavr/game/protocol/wire/rows.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>

#include "core/base/error.h"

namespace fl::wire {
namespace {

constexpr int kCountOrder = 2;
constexpr int kIdOrder = 2;
constexpr int kPatternOrder = 3;

// NaN becomes 0.
float bounded(float value, float most) {
    return value >= -most ? std::min(value, most) : value < 0 ? -most : 0;
}

bool areEqual(Row one, Row other) {
    return std::memcmp(one.data(), other.data(), one.size_bytes()) == 0;
}

uint32_t countChanges(Row before, Row now) {
    uint32_t count = 0;
    for (size_t word = 0; word < now.size(); ++word) count += before[word] != now[word];
    return count;
}

// How far before the one at `place` the row is that is most like it. 0 if a blank one is as good.
uint32_t distanceToPattern(const Table& table, size_t place, Row blank) {
    constexpr size_t kMostDistance = 64;
    const Row row = table.row(place);
    uint32_t best = 0;
    uint32_t fewest = countChanges(blank, row);
    for (uint32_t distance = 1; distance <= std::min(place, kMostDistance); ++distance) {
        const uint32_t count = countChanges(table.row(place - distance), row);
        if (count >= fewest) continue;
        fewest = count;
        best = distance;
    }
    return best;
}

// Walks through a table's rows by their ids.
class Cursor {
public:
    explicit Cursor(const Table& table) : table_(table) {}

    int id() const { return place_ < table_.ids.size() ? table_.ids[place_] : INT_MAX; }

    size_t place() const { return place_; }

    // Empty if the next has another id.
    Row take(int wanted) { return id() == wanted ? table_.row(place_++) : Row(); }

    void copyBelow(int limit, Table& into) {
        for (int next = id(); next < limit; next = id()) into.add(next, take(next));
    }

private:
    const Table& table_;
    size_t place_ = 0;
};

}  // namespace

void pack(Columns columns, const void* plain, int32_t* row) {
    constexpr float kMostSteps = 2e9f;
    for (size_t word = 0; word < columns.size(); ++word) {
        std::memcpy(&row[word], static_cast<const std::byte*>(plain) + columns[word].offset, sizeof *row);
        if (row[word] == 0 || columns[word].steps <= 0) continue;
        const float steps = bounded(std::bit_cast<float>(row[word]) * columns[word].steps, kMostSteps);
        row[word] = static_cast<int32_t>(steps + (steps < 0 ? -0.5f : 0.5f));
    }
}

void unpack(Columns columns, const int32_t* row, void* plain) {
    constexpr float kMost = 1e6f;
    for (const Column& column : columns) {
        int32_t word = *row++;
        if (word != 0 && column.steps != Column::kInteger) {
            const float value =
                column.steps > 0 ? static_cast<float>(word) / column.steps : std::bit_cast<float>(word);
            word = std::bit_cast<int32_t>(bounded(value, kMost));
        }
        std::memcpy(static_cast<std::byte*>(plain) + column.offset, &word, sizeof word);
    }
}

// How many have changed; then for each, how many were passed over, and by how much it has changed.
void writeChanges(BitWriter& out, Columns columns, Row before, Row now) {
    uint32_t count = countChanges(before, now);
    out.natural(count, kCountOrder);
    for (uint32_t word = 0, next = 0; count > 0; ++word) {
        if (before[word] == now[word]) continue;
        const auto change =
            static_cast<int32_t>(static_cast<uint32_t>(now[word]) - static_cast<uint32_t>(before[word]));
        out.natural(word - next);
        out.integer(change > 0 ? change - 1 : change, columns[word].order);
        next = word + 1;
        --count;
    }
}

void readChanges(BitReader& in, Columns columns, std::span<int32_t> row) {
    size_t word = 0;
    for (uint32_t count = in.count(columns.size(), kCountOrder); count > 0; --count, ++word) {
        word += in.count(columns.size());
        if (word >= columns.size()) fail("it changes a field that there is not");
        const int32_t change = in.integer(columns[word].order);
        row[word] = static_cast<int32_t>(static_cast<uint32_t>(row[word]) + static_cast<uint32_t>(change) +
                                         (change >= 0));
    }
}

// For each row that has changed: a 1, how many ids were passed over, and its changes. One with none has gone.
// A new one first says which earlier row it takes as its pattern.
Table writeChanges(BitWriter& out, Columns columns, const Table& before, Table now, size_t mostBytes) {
    const std::vector<int32_t> blank(columns.size());
    Cursor olds(before);
    Cursor news(now);
    int next = 0;
    for (int id = std::min(olds.id(), news.id()); id != INT_MAX; id = std::min(olds.id(), news.id())) {
        if (out.byteCount() >= mostBytes) {
            Table sent;
            Cursor(now).copyBelow(id, sent);
            olds.copyBelow(INT_MAX, sent);
            out.bits(0, 1);
            return sent;
        }
        const Row old = olds.take(id);
        const size_t place = news.place();
        const Row fresh = news.take(id);
        if (!old.empty() && !fresh.empty() && areEqual(old, fresh)) continue;
        out.bits(1, 1);
        out.natural(static_cast<uint32_t>(id - next), kIdOrder);
        if (old.empty()) {
            const uint32_t distance = distanceToPattern(now, place, blank);
            out.natural(distance, kPatternOrder);
            writeChanges(out, columns, distance > 0 ? now.row(place - distance) : blank, fresh);
        } else {
            writeChanges(out, columns, old, fresh.empty() ? old : fresh);
        }
        next = id + 1;
    }
    out.bits(0, 1);
    return now;
}

Table readChanges(BitReader& in, Columns columns, const Table& before, int idLimit) {
    Table now;
    now.words.reserve(before.words.size());
    Cursor olds(before);
    std::vector<int32_t> row;
    for (int id = 0; in.bits(1) != 0; ++id) {
        id += static_cast<int>(in.count(idLimit, kIdOrder));
        if (id >= idLimit) fail("an index in it is over its limit of {}", idLimit - 1);
        olds.copyBelow(id, now);
        const Row old = olds.take(id);
        const size_t distance = old.empty() ? in.count(now.ids.size(), kPatternOrder) : 0;
        const Row pattern = distance > 0 ? now.row(now.ids.size() - distance) : old;
        row.assign(pattern.begin(), pattern.end());
        row.resize(columns.size());
        readChanges(in, columns, row);
        if (old.empty() || !areEqual(old, row)) now.add(id, row);
    }
    olds.copyBelow(INT_MAX, now);
    return now;
}

}  // namespace fl::wire

// A numbered command as a row. This is what rounds it.
#pragma once

#include "lambdavr/game/protocol/numbered_command.h"
#include "lambdavr/game/protocol/wire/rows.h"

namespace fl::wire {

using CommandRow = std::vector<int32_t>;

// How well the head and hands are told.
enum class Detail {
    AsBefore,  // They have not moved, as far as anybody needs to know.
    ToBeSeen,  // To 3 mm, and a fifth of a degree.
    ToAimBy,   // To a two-hundredth of a degree.
};

Columns commandColumns();
CommandRow rowOf(const protocol::NumberedCommand& command, Detail detail, const CommandRow& before);

// Throws if no player could have given it.
protocol::NumberedCommand commandOf(const CommandRow& row, uint32_t number);

// What the next is written as changes to.
CommandRow expectedAfter(CommandRow row);

// A step, haul or dash as it will arrive.
Vec3 roundedMove(Vec3 offset);

}  // namespace fl::wire

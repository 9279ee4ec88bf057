// Text of the form \key\value\key\value, in which the library keeps a player's name and physics options.
#pragma once

#include <span>
#include <string_view>

namespace fl::libraries {

// Empty if there is no such key.
std::string_view infoValue(std::string_view info, std::string_view key);

// An empty value removes the key. Nothing changes if the pair holds a backslash or would not fit.
void setInfoValue(std::span<char> info, std::string_view key, std::string_view value);

}  // namespace fl::libraries

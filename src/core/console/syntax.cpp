#include "core/console/syntax.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/text.h"

namespace fl::console {
namespace {

bool isControl(char c) {
    return static_cast<unsigned char>(c) < ' ';
}

bool isBlank(char c) {
    return c == ' ' || isControl(c);
}

bool endsLine(char c) {
    return c == '\n' || c == '\r';
}

bool endsCommand(std::string_view rest) {
    return rest.empty() || rest.front() == ';' || rest.starts_with("//");
}

void skipBlanks(std::string_view& rest) {
    while (!rest.empty() && isBlank(rest.front())) rest.remove_prefix(1);
}

std::string_view takeWord(std::string_view& rest) {
    if (rest.front() == '"') {
        const std::string_view word = rest.substr(1, rest.find('"', 1) - 1);
        rest.remove_prefix(std::min(rest.size(), word.size() + 2));
        return word;
    }
    size_t length = 0;
    while (!endsCommand(rest.substr(length)) && !isBlank(rest[length]) && rest[length] != '"') ++length;
    const std::string_view word = rest.substr(0, length);
    rest.remove_prefix(length);
    return word;
}

Command takeCommand(std::string_view& rest) {
    Command command;
    std::string_view fromFirstArgument;
    for (skipBlanks(rest); !endsCommand(rest); skipBlanks(rest)) {
        if (command.size() == 1) fromFirstArgument = rest;
        command.words.emplace_back(takeWord(rest));
    }
    if (command.size() > 1) {
        fromFirstArgument.remove_suffix(rest.size());
        command.argumentText = trim(fromFirstArgument);
    }
    return command;
}

void parseLine(std::string_view rest, std::vector<Command>& commands) {
    for (;; rest.remove_prefix(1)) {
        Command command = takeCommand(rest);
        if (!command.words.empty()) commands.push_back(std::move(command));
        if (!rest.starts_with(';')) return;
    }
}

}  // namespace

const std::string& Command::operator[](size_t index) const {
    static const std::string none;
    return index < words.size() ? words[index] : none;
}

std::vector<Command> parseCommands(std::string_view text) {
    std::vector<Command> commands;
    for (text = withoutBom(text); !text.empty();) {
        const std::string_view line(text.begin(), std::ranges::find_if(text, endsLine));
        parseLine(line, commands);
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
    return commands;
}

Command commandOf(std::vector<std::string> words) {
    Command command{std::move(words), {}};
    for (size_t i = 1; i < command.size(); ++i) command.argumentText += (i > 1 ? " " : "") + command[i];
    return command;
}

std::string quotable(std::string_view text) {
    std::string result(text);
    std::erase_if(result, [](char c) { return c == '"' || isControl(c); });
    return result;
}

float parseNumber(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    float value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return std::isfinite(value) ? value : 0;
}

}  // namespace fl::console

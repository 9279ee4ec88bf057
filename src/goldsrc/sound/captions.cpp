#include "goldsrc/sound/captions.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/files/tokens.h"

namespace fl::audio {
namespace {

constexpr const char* kList = "sound/captions.txt";
constexpr const char* kDictionary = "captionmod/dictionary.csv";

// The HUD's font lacks their letters.
constexpr std::string_view kEnglishInstead[] = {"japanese", "koreana", "schinese", "tchinese", "thai"};

using Words = std::unordered_map<std::string, std::string>;

std::string_view takeWord(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line = trim(line.substr(word.size()));
    return word;
}

std::string replaced(std::string_view text, std::string_view from, char to) {
    std::string result;
    for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).push_back(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

float secondsIn(std::string_view word) {
    return confine(parseNumber<float>(replaced(word, ",", '.')).value_or(0), 0.0f, 300.0f);
}

// "208 104 128", and perhaps an opacity.
std::optional<Vec3> colourIn(std::string_view text) {
    Vec3 colour;
    for (int channel = 0; channel < 3; ++channel) {
        const std::optional<uint8_t> level = parseNumber<uint8_t>(takeWord(text));
        if (!level) return std::nullopt;
        colour[channel] = static_cast<float>(*level) / 255;
    }
    const bool ends = text.empty() || text.starts_with("//") || parseNumber<uint8_t>(text);
    return ends ? std::optional(colour) : std::nullopt;
}

// Line by line, so that a missing quote spoils nothing after it.
Words wordsIn(std::string_view text) {
    constexpr char kQuote = '\x7f';
    Words words;
    for (const std::string_view written : split(text, '\n')) {
        const std::string line = replaced(written, "\\\"", kQuote);
        goldsrc::Tokens tokens(line);
        while (const std::optional<goldsrc::Token> key = tokens.next()) {
            const std::optional<goldsrc::Token> value = tokens.next();
            if (value && value->text.size() <= kMaxCaptionBytes)
                words.try_emplace(toLower(key->text), replaced(value->text, {&kQuote, 1}, '"'));
        }
    }
    return words;
}

std::string_view lookUp(const Words& words, std::string_view key) {
    const auto found = words.find(toLower(key));
    return found != words.end() ? std::string_view(found->second) : "";
}

// One row of a spreadsheet. Quotes hold separators and line ends, and are doubled within.
std::vector<std::string> takeRow(std::string_view& csv, char separator) {
    std::vector<std::string> cells(1);
    for (bool quoted = false; !csv.empty();) {
        const char letter = csv.front();
        csv.remove_prefix(1);
        if (letter == '"' && quoted && csv.starts_with('"')) {
            cells.back() += letter;
            csv.remove_prefix(1);
        } else if (letter == '"' && (quoted || trim(cells.back()).empty())) {
            quoted = !quoted;
        } else if (letter == '\n' && !quoted) {
            break;
        } else if (letter == separator && !quoted) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    return cells;
}

std::string keyOf(std::string_view name) {
    if (name.starts_with("SENTENCE:")) name = splitOnce(name, ':').second;
    name.remove_prefix(std::min(name.find_first_not_of("!#*"), name.size()));
    return goldsrc::canonicalName(name);
}

}  // namespace

void Captions::add(std::string_view name, const Caption& caption) {
    if (caption.text.empty()) return;
    if (caption.text.size() > kMaxCaptionBytes)
        fail("the caption of {} is over the limit of {} bytes", name.substr(0, 64), kMaxCaptionBytes);
    if (captions_.size() == kMaxCaptions) fail("it has over {} captions", kMaxCaptions);
    captions_.try_emplace(keyOf(name), caption);
}

void Captions::addList(std::string_view text) {
    std::unordered_map<std::string, Vec3> profiles;
    for (std::string_view line : split(text, '\n')) {
        if (line.starts_with('/')) continue;
        const std::string_view name = takeWord(line);
        if (const std::optional<Vec3> colour = colourIn(line); colour && name.size() == 2) {
            profiles[toLower(name)] = *colour;
            continue;
        }
        Caption caption;
        while (line.starts_with('!') || line.starts_with('^')) {
            const std::string_view option = takeWord(line);
            (option[0] == '!' ? caption.seconds : caption.delaySeconds) = secondsIn(option.substr(1));
        }
        if (const auto profile = profiles.find(toLower(takeWord(line))); profile != profiles.end())
            caption.colour = profile->second;
        caption.text = line;
        add(name, caption);
    }
}

void Captions::addDictionary(std::string_view csv, std::string_view languages, std::string_view scheme) {
    enum Column { Title, Text, Colour, Duration, Speaker, ColumnCount };
    const Words words = wordsIn(languages);
    const Words colours = wordsIn(scheme);
    const auto textOf = [&](std::string_view cell) {
        return replaced(trim(cell.starts_with('#') ? lookUp(words, cell.substr(1)) : cell), "\\n", ' ');
    };

    // Spreadsheets write the separator of their country. The header is harmless as a caption.
    const char separator =
        std::ranges::max({',', ';', '\t'}, {}, [&](char one) { return std::ranges::count(csv, one); });
    while (!csv.empty()) {
        std::vector<std::string> row = takeRow(csv, separator);
        row.resize(ColumnCount);
        const auto cell = [&](Column column) { return trim(row[column]); };
        if (cell(Title).starts_with("//")) continue;
        const Vec3 named = colourIn(lookUp(colours, splitOnce(cell(Colour), ' ').first)).value_or(Vec3(1));
        add(cell(Title), {textOf(cell(Text)), textOf(cell(Speaker)), colourIn(cell(Colour)).value_or(named),
                          secondsIn(cell(Duration))});
    }
}

const Caption* Captions::find(std::string_view name) const {
    const auto found = captions_.find(keyOf(name));
    return found != captions_.end() ? &found->second : nullptr;
}

bool hasCaptions(const goldsrc::FileSystem& files) {
    return files.exists(kList) || files.exists(kDictionary);
}

Captions loadCaptions(const goldsrc::FileSystem& files) {
    const auto read = [&](std::string_view name) { return goldsrc::readText(files, name) + "\n"; };
    const std::string language =
        std::ranges::count(kEnglishInstead, files.language()) == 0 ? files.language() : "";
    Captions captions;
    const auto attempt = [](const char* name, const auto& action) {
        try {
            action();
        } catch (const Error& error) {
            logWarning("{}: {}", name, error.what());
        }
    };
    attempt(kList, [&] { captions.addList(read("sound/captions_profiles.txt") + read(kList)); });
    attempt(kDictionary, [&] {
        captions.addDictionary(read(kDictionary),
                               read(fl::format("captionmod/dictionary_{}.txt", language)) +
                                   read("captionmod/dictionary_english.txt"),
                               read("captionmod/CaptionScheme.res"));
    });
    return captions;
}

}  // namespace fl::audio

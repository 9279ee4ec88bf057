#include "goldsrc/files/languages.h"

#include <algorithm>

namespace fl::goldsrc {

std::span<const Language> languages() {
    static constexpr Language kLanguages[] = {{"english", "English"},
                                              {"brazilian", "Brazilian Portuguese"},
                                              {"bulgarian", "Bulgarian"},
                                              {"schinese", "Chinese, simplified"},
                                              {"tchinese", "Chinese, traditional"},
                                              {"czech", "Czech"},
                                              {"danish", "Danish"},
                                              {"dutch", "Dutch"},
                                              {"finnish", "Finnish"},
                                              {"french", "French"},
                                              {"german", "German"},
                                              {"greek", "Greek"},
                                              {"hungarian", "Hungarian"},
                                              {"italian", "Italian"},
                                              {"japanese", "Japanese"},
                                              {"koreana", "Korean"},
                                              {"norwegian", "Norwegian"},
                                              {"polish", "Polish"},
                                              {"portuguese", "Portuguese"},
                                              {"romanian", "Romanian"},
                                              {"russian", "Russian"},
                                              {"spanish", "Spanish"},
                                              {"latam", "Spanish, Latin American"},
                                              {"swedish", "Swedish"},
                                              {"thai", "Thai"},
                                              {"turkish", "Turkish"},
                                              {"ukrainian", "Ukrainian"},
                                              {"vietnamese", "Vietnamese"}};
    return kLanguages;
}

std::string_view gameOfFolder(std::string_view folder) {
    const size_t mark = folder.rfind('_');
    if (mark == 0 || mark == std::string_view::npos) return folder;
    const std::string_view suffix = folder.substr(mark + 1);
    const bool liesOver =
        suffix == "addon" || suffix == "hd" || std::ranges::count(languages(), suffix, &Language::name) != 0;
    return liesOver ? folder.substr(0, mark) : folder;
}

}  // namespace fl::goldsrc

// The saves as the menu shows them. Only those in view are opened, one a frame, so their number costs little.
#pragma once

#include <map>

#include "lambdavr/frontend/menu/form.h"
#include "lambdavr/frontend/storage/store.h"

namespace fl::menu {

class SaveShelf {
public:
    using Save = saves::Store::Listing;

    explicit SaveShelf(Path folder) : store_(std::move(folder)) {}

    // Newest first.
    const std::vector<Save>& saves() const { return saves_; }

    void rescan();

    // Once a frame. It also notices saves that are written meanwhile.
    void update(double seconds);

    // Throws if it cannot.
    void remove(const std::string& name);

    // "save 7", after the highest such name.
    std::string freshName() const;

    // Draws its picture at the left of `area`, as high as that, and its name, map and date beside it.
    void draw(Form& form, const Save& save, Rect area, std::string_view heading);

private:
    struct Contents {
        std::string map;  // Empty if the save cannot be read.
        std::shared_ptr<const Image> picture;
    };

    saves::Store store_;
    std::vector<Save> saves_;
    std::map<Save, Contents> opened_;
    std::optional<Save> wanted_;
    double secondsSinceScan_ = 0;
};

// "Quick save" for "quick", and "Quick save of PACK" for a pack's.
std::string titleOf(const SaveShelf::Save& save);

}  // namespace fl::menu

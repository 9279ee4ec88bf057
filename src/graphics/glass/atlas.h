// The cells that slabs are drawn into. Whoever shows a cell learns of a change about 0.3 s late, so a cell
// never moves while there is any other way, and one that is given up stays for a while as a ghost.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "graphics/glass/layout.h"

namespace fl::glass {

constexpr double kGhostSeconds = 0.6;

// Live cells in one atlas. It bounds the time that a description can cost.
constexpr size_t kMaxCells = 256;

class Atlas {
public:
    struct Request {
        std::string id;
        IVec2 size;
    };

    struct Cell {
        std::string id;
        TexelRect rect;
        std::optional<double> ghostUntil;
    };

    struct Outcome {
        bool repacked = false;  // Live cells have moved.
        std::vector<std::string> dropped;
    };

    explicit Atlas(const TexelRect& area = {}) : area_(area) {}

    // Makes the live cells those in `wanted`, whose ids are distinct. For a cell that fits nowhere it gives
    // up the ghosts, then re-packs; if neither would help it does neither, and drops the cell.
    Outcome update(std::span<const Request> wanted, double now);

    const TexelRect& area() const { return area_; }

    // Ghosts included, of which some may have run out since the last update.
    const std::vector<Cell>& cells() const { return cells_; }

    // Null unless it is live.
    const Cell* find(std::string_view id) const;

private:
    struct Shelf {
        int top = 0;
        int height = 0;
    };

    // Small cells keep out of the bottom right corner while they can, so that a sheet finds it free.
    enum class Space { ClearOfCorner, Any };

    bool placeClearOfCorner(const Request& request);
    bool placeInCorner(const Request& request);
    bool place(const Request& request, Space space);
    bool placeOnShelf(const Request& request, int tallestShelf, Space space = Space::Any);
    bool placeAcrossShelves(const Request& request, Space space);
    void add(const Request& request, IVec2 corner);
    bool openShelf(int height);
    std::optional<int> freeColumn(const Shelf& shelf, int width, Space space) const;
    void closeEmptyShelves();
    bool placeOver(const std::function<bool(const Cell&)>& expendable, const Request& request, Space space);
    bool repackWith(const Request& request);

    TexelRect area_;
    std::vector<Cell> cells_;     // From left to right.
    std::vector<Shelf> shelves_;  // From top to bottom.
    int tallestCell_ = 0;
};

}  // namespace fl::glass

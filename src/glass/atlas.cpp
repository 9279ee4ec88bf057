#include "glass/atlas.h"

#include <algorithm>

namespace fl::glass {
namespace {

bool isGhost(const Atlas::Cell& cell) {
    return cell.ghostUntil.has_value();
}

// Equals keep their order.
void insertTallestFirst(std::vector<Atlas::Request>& requests, const Atlas::Request& request) {
    const auto shorter = [&](const Atlas::Request& other) { return other.size.y < request.size.y; };
    requests.insert(std::ranges::find_if(requests, shorter), request);
}

}  // namespace

Atlas::Outcome Atlas::update(std::span<const Request> wanted, double now) {
    std::erase_if(cells_, [&](const Cell& cell) { return isGhost(cell) && *cell.ghostUntil <= now; });
    closeEmptyShelves();

    // Every cell becomes a ghost, and those still wanted are revived.
    for (Cell& cell : cells_) cell.ghostUntil = cell.ghostUntil.value_or(now + kGhostSeconds);
    Outcome outcome;
    std::vector<Request> fresh;
    for (size_t index = 0; index < wanted.size(); ++index) {
        const Request& request = wanted[index];
        if (index >= kMaxCells || request.size.x > area_.size.x || request.size.y > area_.size.y) {
            outcome.dropped.push_back(request.id);
            continue;
        }
        const auto kept = std::ranges::find_if(cells_, [&](const Cell& cell) {
            return cell.rect.size == request.size && cell.id == request.id;
        });
        if (kept != cells_.end()) {
            kept->ghostUntil.reset();
        } else {
            insertTallestFirst(fresh, request);
        }
    }

    const bool anyKept = !std::ranges::all_of(cells_, isGhost);
    for (const Request& request : fresh) {
        if (place(request) || placeOverGhosts(request)) continue;
        if (repackWith(request)) {
            outcome.repacked = anyKept;
        } else {
            outcome.dropped.push_back(request.id);
        }
    }
    return outcome;
}

const Atlas::Cell* Atlas::find(std::string_view id) const {
    const auto found =
        std::ranges::find_if(cells_, [&](const Cell& cell) { return !isGhost(cell) && cell.id == id; });
    return found != cells_.end() ? &*found : nullptr;
}

bool Atlas::place(const Request& request) {
    const int height = request.size.y;
    tallestCell_ = std::max(tallestCell_, height);

    // A short cell on a tall shelf wastes the rows below it, so that comes last.
    if (placeOnShelf(request, 2 * height)) return true;

    // A tall cell's shelf is as high as the tallest seen, so that a sheet can later share it with cards.
    if (2 * height < tallestCell_ || !openShelf(tallestCell_)) openShelf(height);
    return placeOnShelf(request, area_.size.y);
}

bool Atlas::placeOnShelf(const Request& request, int tallestShelf) {
    std::optional<IVec2> corner;
    for (const Shelf& shelf : shelves_) {
        if (shelf.height < request.size.y || shelf.height > tallestShelf) continue;
        if (const std::optional<int> column = freeColumn(shelf, request.size.x)) {
            corner = IVec2(*column, shelf.top);
            tallestShelf = shelf.height - 1;  // Only a tighter one is better.
        }
    }
    if (!corner) return false;
    const auto next =
        std::ranges::find_if(cells_, [&](const Cell& cell) { return cell.rect.corner.x > corner->x; });
    cells_.insert(next, {request.id, {*corner, request.size}});
    return true;
}

bool Atlas::openShelf(int height) {
    int top = area_.corner.y;
    auto next = shelves_.begin();
    for (; next != shelves_.end() && top + height + kGutter > next->top; ++next) {
        top = next->top + next->height + kGutter;
    }
    if (top + height > area_.end().y) return false;
    shelves_.insert(next, {top, height});
    return true;
}

std::optional<int> Atlas::freeColumn(const Shelf& shelf, int width) const {
    int column = area_.corner.x;
    for (const Cell& cell : cells_) {
        if (cell.rect.corner.y != shelf.top) continue;
        if (column + width + kGutter <= cell.rect.corner.x) break;
        column = cell.rect.end().x + kGutter;
    }
    return column + width <= area_.end().x ? std::optional(column) : std::nullopt;
}

void Atlas::closeEmptyShelves() {
    std::erase_if(shelves_, [&](const Shelf& shelf) {
        return std::ranges::none_of(cells_,
                                    [&](const Cell& cell) { return cell.rect.corner.y == shelf.top; });
    });
}

bool Atlas::placeOverGhosts(const Request& request) {
    Atlas trial = *this;
    std::erase_if(trial.cells_, isGhost);
    trial.closeEmptyShelves();
    if (!trial.place(request)) return false;
    *this = std::move(trial);
    return true;
}

bool Atlas::repackWith(const Request& request) {
    std::vector<Request> all{request};
    for (const Cell& cell : cells_) {
        if (!isGhost(cell)) insertTallestFirst(all, {cell.id, cell.rect.size});
    }

    // Tallest first and no shelf higher than its first cell: the tightest that shelves get.
    Atlas trial(area_);
    for (const Request& one : all) {
        const bool placed = trial.placeOnShelf(one, area_.size.y) ||
                            (trial.openShelf(one.size.y) && trial.placeOnShelf(one, area_.size.y));
        if (!placed) return false;
    }
    trial.tallestCell_ = tallestCell_;
    *this = std::move(trial);
    return true;
}

}  // namespace fl::glass

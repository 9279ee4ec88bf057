#include "graphics/glass/atlas.h"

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
    const bool firstLayout = cells_.empty();  // It is packed as tightly as shelves allow.
    for (const Request& request : fresh) {
        if (!firstLayout && (placeClearOfCorner(request) || placeInCorner(request))) continue;
        if (place(request, Space::Any) || placeOver(isGhost, request, Space::Any)) continue;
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

bool Atlas::placeClearOfCorner(const Request& request) {
    // Of a slab that keeps changing size, only the oldest ghost is likely to be on show.
    const auto superfluous = [this](const Cell& cell) {
        return isGhost(cell) && std::ranges::any_of(cells_, [&](const Cell& other) {
                   return isGhost(other) && other.ghostUntil < cell.ghostUntil && other.id == cell.id;
               });
    };
    return request.size.y <= area_.size.y / 3 &&
           (place(request, Space::ClearOfCorner) || placeOver(superfluous, request, Space::ClearOfCorner));
}

// Anywhere else, a sheet would drive small cells into the corner.
bool Atlas::placeInCorner(const Request& request) {
    const IVec2 corner = area_.end() - request.size;
    const auto inTheWay = [&](const Cell& cell) {
        return glm::all(glm::greaterThan(cell.rect.end() + kGutter, corner));
    };
    const bool sheet = request.size.y > area_.size.y / 3 && request.size.y <= area_.size.y * 2 / 3;
    if (!sheet || std::ranges::any_of(cells_, inTheWay)) return false;
    add(request, corner);
    return true;
}

bool Atlas::place(const Request& request, Space space) {
    const int height = request.size.y;
    tallestCell_ = std::max(tallestCell_, height);

    // A short cell on a tall shelf wastes the rows below it, so that comes last.
    if (placeOnShelf(request, 2 * height, space)) return true;

    // A tall cell's shelf is as high as the tallest seen, so that a sheet can later share it with cards.
    if (2 * height < tallestCell_ || !openShelf(tallestCell_)) openShelf(height);
    return placeOnShelf(request, area_.size.y, space) || placeAcrossShelves(request, space);
}

bool Atlas::placeOnShelf(const Request& request, int tallestShelf, Space space) {
    std::optional<IVec2> corner;
    for (const Shelf& shelf : shelves_) {
        if (shelf.height < request.size.y || shelf.height > tallestShelf) continue;
        if (const std::optional<int> column =
                freeColumn({shelf.top, request.size.y}, request.size.x, space)) {
            corner = IVec2(*column, shelf.top);
            tallestShelf = shelf.height - 1;  // Only a tighter one is better.
        }
    }
    if (!corner) return false;
    add(request, *corner);
    return true;
}

// Shelves leave gaps, which together may hold a cell that none of them could. It goes as low as it can, away
// from where new shelves open.
bool Atlas::placeAcrossShelves(const Request& request, Space space) {
    std::vector<int> tops{area_.end().y - request.size.y};
    for (const Cell& cell : cells_) tops.push_back(cell.rect.corner.y - kGutter - request.size.y);
    std::ranges::sort(tops, std::greater());
    for (const int top : tops) {
        if (top < area_.corner.y) break;
        if (const std::optional<int> column = freeColumn({top, request.size.y}, request.size.x, space)) {
            add(request, {*column, top});
            return true;
        }
    }
    return false;
}

void Atlas::add(const Request& request, IVec2 corner) {
    const auto next =
        std::ranges::find_if(cells_, [&](const Cell& cell) { return cell.rect.corner.x > corner.x; });
    cells_.insert(next, {request.id, {corner, request.size}});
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

std::optional<int> Atlas::freeColumn(const Shelf& shelf, int width, Space space) const {
    int column = area_.corner.x;
    for (const Cell& cell : cells_) {
        if (cell.rect.corner.y >= shelf.top + shelf.height + kGutter ||
            cell.rect.end().y + kGutter <= shelf.top)
            continue;
        if (column + width + kGutter <= cell.rect.corner.x) break;
        column = std::max(column, cell.rect.end().x + kGutter);
    }
    const bool cutShort =
        space == Space::ClearOfCorner && shelf.top + shelf.height > area_.corner.y + area_.size.y / 3;
    return column + width <= area_.end().x - (cutShort ? area_.size.x / 2 : 0) ? std::optional(column)
                                                                               : std::nullopt;
}

void Atlas::closeEmptyShelves() {
    std::erase_if(shelves_, [&](const Shelf& shelf) {
        return std::ranges::none_of(cells_,
                                    [&](const Cell& cell) { return cell.rect.corner.y == shelf.top; });
    });
}

bool Atlas::placeOver(const std::function<bool(const Cell&)>& expendable, const Request& request,
                      Space space) {
    Atlas trial = *this;
    std::erase_if(trial.cells_, expendable);
    trial.closeEmptyShelves();
    if (!trial.place(request, space)) return false;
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

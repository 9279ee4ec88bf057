#include "lambdavr/frontend/menu/rows.h"

#include "lambdavr/frontend/menu/scroller.h"

namespace fl::menu {

void addHeading(Form& form, Rect area, std::string_view heading, std::string_view detail,
                const Colour& colour) {
    constexpr float kLineHeight = 41;
    area = inset(area, 0, area.size.y / 2 - kLineHeight);
    form.text(heading, detail.empty() ? area : cutTop(area, kLineHeight, 0), Style::Strong, colour);
    if (!detail.empty()) form.text(detail, area, Style::Small, kGrey);
}

Rect addCard(Form& form, Control control, std::string_view heading, std::string_view detail) {
    Rect area = control.rect;
    addRow(form, std::move(control));
    const Rect square = cutLeft(area, area.size.y, 0);
    form.chevron(cutRight(area, 84).centre(), {1, 0}, kGrey);
    addHeading(form, area, heading, detail);
    return square;
}

void addCard(Form& form, Rect& area, Icon icon, const Link& link) {
    if (form.firstFocus.empty()) form.firstFocus = link.name;
    const Rect square =
        addCard(form, {link.name, cutTop(area, kCardHeight), link.press}, link.heading, link.detail);
    drawIcon(form, icon, square.centre(), kAmber);
}

void addLinks(Form& form, Scroller& scroller, std::span<const Link> links) {
    const auto nameOf = [&](size_t row) { return links[row].name; };
    scroller.layOutList(form, links.size(), kListRows, nameOf, [&](size_t row, const Rect& rect) {
        const Link& link = links[row];
        if (form.firstFocus.empty()) form.firstFocus = link.name;
        Rect area = addRow(form, {link.name, rect, link.press});
        if (link.press) form.chevron(cutRight(area, kPadding).centre(), {1, 0}, kGrey);
        addHeading(form, area, link.heading, link.detail);
    });
}

Rect addRow(Form& form, Control control) {
    const Rect rect = control.rect;
    form.plate(rect);
    form.add(std::move(control));
    return inset(rect, kPadding);
}

void addBadge(Form& form, Rect& area, std::string_view words, const Colour& fill, const Colour& ink) {
    const Rect badge = inset(cutRight(area, 168, kPadding), 0, area.size.y / 2 - 24);
    form.fill(badge, 24, fill);
    form.text(words, badge, Style::Small, ink, Align::Centre);
}

void addBin(Form& form, Rect& row, std::string name, Action press) {
    const Rect bin = cutRight(row, 92);
    addRow(form, {std::move(name), bin, std::move(press)});
    drawIcon(form, Icon::Bin, bin.centre(), kGrey);
}

void addTabs(Form& form, std::span<const std::string_view> words, size_t current,
             const std::function<void(size_t)>& choose) {
    const Rect area{kHeader.corner, {620, kHeader.size.y}};
    const auto step = [=, count = words.size()](int direction) {
        if (current + direction < count) choose(current + direction);
    };
    form.add({.name = "group", .rect = area, .step = step}, 16);
    form.segments("group", area, words, current, choose);
}

}  // namespace fl::menu

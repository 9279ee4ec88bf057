// The part of the Controls page that changes bindings: a list of the actions, and for one of them a choice of
// inputs. Both say what an input would set off besides.
#pragma once

#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/scroller.h"

namespace fl::menu {

class BindingEditor {
public:
    explicit BindingEditor(Context& context) : context_(context) {}

    void open();
    void close() { open_ = false; }
    bool isOpen() const { return open_; }

    // From the inputs to the list, or else out of that.
    void goBack();

    void layOut(Form& form);

private:
    void layOutActions(Form& form, const controls::Layout& layout, Rect header);
    void addSlot(Form& form, const controls::Layout& layout, const controls::Slot& slot, const Rect& rect);
    void layOutInputs(Form& form, const controls::Layout& layout, const Rect& header);

    Context& context_;
    bool open_ = false;
    bool choosing_ = false;  // An input for `slot_`.
    controls::Slot slot_;    // The last that was pressed.
    controls::Manner manner_ = controls::Manner::Press;
    Scroller scroller_;
};

}  // namespace fl::menu

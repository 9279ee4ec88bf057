#include "lambdavr/game/libraries/vgui/classes.h"

#include <algorithm>

#include "lambdavr/game/libraries/system/process.h"

namespace fl::x86 {
namespace {

// Name:Base:size, and then the virtual functions that the class adds, in the order of their declarations:
// name(parameters)>ClassOfResult. One with "?" is only on Linux. @offset>Class is a member that points to
// one.
constexpr std::string_view kClasses = R"(
    Color::12 init setColor(wwww) setColor(w) getColor(oooo) getColor(w) at(w)
    Scheme::224 setColor(wwwww) getColor(woooo) setFont(ww) getFont(w)>Font setCursor(ww)
        getCursor(w)>Cursor
    App::556 start stop externalTick wasMousePressed(ww) wasMouseDoublePressed(ww) isMouseDown(ww)
        wasMouseReleased(ww) wasKeyPressed(ww) isKeyDown(ww) wasKeyTyped(ww) wasKeyReleased(ww)
        addTickSignal(w) setCursorPos(ww) getCursorPos(oo) setMouseCapture(w) setMouseArena(wwwww)
        setMouseArena(w) requestFocus(w) getFocus>Panel repaintAll setScheme(w) getScheme>Scheme
        enableBuildMode getTimeMillis getKeyCodeChar(ww) getKeyCodeText(www) getClipboardTextCount
        setClipboardText(ww) getClipboardText(www) reset internalSetMouseArena(wwwww) setRegistryString(ww)
        getRegistryString(www) setRegistryInteger(ww) getRegistryInteger(wo) setCursorOveride(w)
        getCursorOveride>Cursor setMinimumTickMillisInterval(w) main(ww) run internalCursorMoved(www)
        internalMousePressed(ww) internalMouseDoublePressed(ww) internalMouseReleased(ww)
        internalMouseWheeled(ww) internalKeyPressed(ww) internalKeyTyped(ww) internalKeyReleased(ww) init
        updateMouseFocus(www) setMouseFocus(w) surfaceBaseCreated(w) surfaceBaseDeleted(w) platTick
        internalTick
    Font::16 init(wwwwwwwwwww) getCharRGBA(wwwwww) getCharABCwide(wooo) getTextSize(woo) getTall getWide?
        getId
    Cursor::20 getHotspot(oo) privateInit(www) getBitmap>Bitmap getDefaultCursor
    Layout::4 performLayout(w)
    BorderLayout:Layout:8 createLayoutInfo(w)
    StackLayout:Layout:12
    InputStream::4 seekStart(w) seekRelative(ww) seekEnd(w) getAvailable(w) readUChar(w) readUChar(www)
        close(w)
    FileInputStream:InputStream:8 close
    DataInputStream::8 close readBool(w) readChar(w) readShort(w) readUShort(w) readInt(w) readUInt(w)
        readLong(w) readULong(w) readFloat(w) readDouble(w) readLine(www)
    Image::36 setPos(ww) getPos(oo) getSize(oo) setColor(c) getColor(w) setSize(ww) drawSetColor(w)
        drawSetColor(wwww) drawFilledRect(wwww) drawOutlinedRect(wwww) drawSetTextFont(w) drawSetTextFont(w)
        drawSetTextColor(w) drawSetTextColor(wwww) drawSetTextPos(ww) drawPrintText(ww) drawPrintText(wwww)
        drawPrintChar(w) drawPrintChar(www) drawSetTextureRGBA(wwww) drawSetTexture(w)
        drawTexturedRect(wwww) paint(w) doPaint(w)
    Bitmap:Image:48 setRGBA(wwwwww)
    BitmapTGA:Bitmap:48 loadTGA(ww)
    TextImage:Image:72 init(ww) getTextSize(oo) getTextSizeWrapped(oo) getFont>Font setText(ww) setText(w)
        setFont(w) setFont(w)
    Border:Image:56 setInset(wwww) getInset(oooo)
    LineBorder:Border:68 init(wc)
    EtchedBorder:Border:56
    LoweredBorder:Border:56
    RaisedBorder:Border:56
    Panel::188 setPos(ww) getPos(oo) setSize(ww) getSize(oo) setBounds(wwww) getBounds(oooo) getWide getTall
        getParent>Panel setVisible(w) isVisible isVisibleUp repaint repaintAll getAbsExtents(oooo)
        getClipRect(oooo) setParent(w) addChild(w) insertChildAt(ww) removeChild(w) wasMousePressed(w)
        wasMouseDoublePressed(w) isMouseDown(w) wasMouseReleased(w) wasKeyPressed(w) isKeyDown(w)
        wasKeyTyped(w) wasKeyReleased(w) addInputSignal(w) removeInputSignal(w) addRepaintSignal(w)
        removeRepaintSignal(w) isWithin(ww) isWithinTraverse(ww)>Panel localToScreen(ww) screenToLocal(ww)
        setCursor(w) setCursor(w) getCursor>Cursor setMinimumSize(ww) getMinimumSize(oo) requestFocus
        hasFocus getChildCount getChild(w)>Panel setLayout(w) invalidateLayout(w) setFocusNavGroup(w)
        requestFocusPrev requestFocusNext addFocusChangeSignal(w) isAutoFocusNavEnabled
        setAutoFocusNavEnabled(w) setBorder(w) setPaintBorderEnabled(w) setPaintBackgroundEnabled(w)
        setPaintEnabled(w) getInset(oooo) getPaintSize(oo) setPreferredSize(ww) getPreferredSize(oo)
        getSurfaceBase isEnabled setEnabled(w) setBuildGroup(ww) isBuildGroupEnabled removeAllChildren
        repaintParent createPropertyPanel>Panel getPersistanceText(ww) applyPersistanceText(w) setFgColor(w)
        setBgColor(w) setFgColor(wwww) setBgColor(wwww) getFgColor(oooo) getBgColor(oooo) setBgColor(c)
        setFgColor(c) getBgColor(w) getFgColor(w) setAsMouseCapture(w) setAsMouseArena(w) getApp>App
        getVirtualSize(oo) setLayoutInfo(w) getLayoutInfo isCursorNone solveTraverse paintTraverse
        setSurfaceBaseTraverse(w) performLayout internalPerformLayout drawSetColor(w) drawSetColor(wwww)
        drawFilledRect(wwww) drawOutlinedRect(wwww) drawSetTextFont(w) drawSetTextFont(w)
        drawSetTextColor(w) drawSetTextColor(wwww) drawSetTextPos(ww) drawPrintText(ww) drawPrintText(wwww)
        drawPrintChar(w) drawPrintChar(www) drawSetTextureRGBA(wwww) drawSetTexture(w)
        drawTexturedRect(wwww) solve paintTraverse(w) paintBackground paint paintBuildOverlay
        internalCursorMoved(ww) internalCursorEntered internalCursorExited internalMousePressed(w)
        internalMouseDoublePressed(w) internalMouseReleased(w) internalMouseWheeled(w) internalKeyPressed(w)
        internalKeyTyped(w) internalKeyReleased(w) internalKeyFocusTicked internalFocusChanged(w)
        internalSetCursor
    Label:Panel:208 setImage(w) setText(ww) setText(v) setFont(w) setFont(w) getTextSize(oo)
        getContentSize(oo) setTextAlignment(w) setContentAlignment(w) setContentFitted(w)
        computeAlignment(oooooooooooo) recomputeMinimumSize @200>TextImage
    Button:Label:240 setSelected(w) setSelectedDirect(w) setArmed(w) isSelected doClick addActionSignal(w)
        setButtonGroup(w) isArmed setButtonBorderEnabled(w) setMouseClickEnabled(ww) isMouseClickEnabled(w)
        fireActionSignal setButtonController(w)
    ToggleButton:Button:240
    CheckButton:ToggleButton:240
    RadioButton:ToggleButton:240
    ImagePanel:Panel:192 setImage(w)
    TextPanel:Panel:192 setText(w) setFont(w) setFont(w) getTextImage>TextImage @188>TextImage
    TextEntry:Panel:244 setText(ww) getText(www) resetCursorBlink doGotoLeft doGotoRight doGotoFirstOfLine
        doGotoEndOfLine doInsertChar(w) doBackspace doDelete doSelectNone doCopySelected doPaste
        doPasteSelected doDeleteSelected addActionSignal(w) setFont(w) setTextHidden(w) setCharAt(ww)
        fireActionSignal getSelectedRange(oo) getSelectedPixelRange(oo) cursorToPixelSpace(w) selectCheck
        cursorMoved(www) cursorEntered(w) cursorExited(w) mousePressed(ww) mouseDoublePressed(ww)
        mouseReleased(ww) mouseWheeled(ww) keyPressed(ww) keyTyped(ww) keyReleased(ww) keyFocusTicked(w)
    TextGrid:Panel:232 setGridSize(ww) newLine setXY(ww) vprintf(ww) printf(v)
    Slider:Panel:252 setValue(w) getValue isVertical addIntChangeSignal(w) setRange(ww) getRange(oo)
        setRangeWindow(w) setRangeWindowEnabled(w) getNobPos(oo) hasFullRange setButtonOffset(w)
        recomputeNobPosFromValue recomputeValueFromNobPos privateCursorMoved(www) privateMousePressed(ww)
        privateMouseReleased(ww) fireIntChangeSignal
    ScrollBar:Panel:216 setValue(w) getValue addIntChangeSignal(w) setRange(ww) setRangeWindow(w)
        setRangeWindowEnabled(w) isVertical hasFullRange setButton(ww) getButton(w)>Button setSlider(w)
        getSlider>Slider doButtonPressed(w) setButtonPressedScrollValue(w) validate fireIntChangeSignal
    ScrollPanel:Panel:208 setScrollBarVisible(ww) setScrollBarAutoVisible(ww) getClient>Panel
        getClientClip>Panel setScrollValue(ww) getScrollValue(oo) recomputeClientSize
        getHorizontalScrollBar>ScrollBar getVerticalScrollBar>ScrollBar validate recomputeScroll @188>Panel
        @192>Panel @196>ScrollBar @200>ScrollBar
    HeaderPanel:Panel:248 addSectionPanel(w) setSliderPos(ww) getSectionCount getSectionExtents(woo)
        addChangeSignal(w) fireChangeSignal privateCursorMoved(www) privateMousePressed(ww)
        privateMouseReleased(ww)
    TablePanel:Panel:260 setCellEditingEnabled(w) setColumnCount(w) setGridVisible(ww) setGridSize(ww)
        getColumnCount setColumnExtents(www) setSelectedCell(ww) getSelectedCell(oo) setHeaderPanel(w)
        setColumnSelectionEnabled(w) setRowSelectionEnabled(w) setCellSectionEnabled(w) setEditableCell(ww)
        stopCellEditing getRowCount getCellTall(w) getCellRenderer(wwwww)>Panel startCellEditing(ww)>Panel
        privateMousePressed(ww) privateMouseDoublePressed(ww) privateKeyTyped(ww)
    ListPanel:Panel:196 addString(w) addItem(w) setPixelScroll(w) translatePixelScroll(w)
    ProgressBar:Panel:196 setProgress(w) getSegmentCount
    Frame:Panel:272 setInternal(w) isInternal getClient>Panel setTitle(w) getTitle(ww) setMoveable(w)
        setSizeable(w) isMoveable isSizeable addFrameSignal(w) setMenuButtonVisible(w)
        setTrayButtonVisible(w) setMinimizeButtonVisible(w) setMaximizeButtonVisible(w)
        setCloseButtonVisible(w) fireClosingSignal fireMinimizingSignal)";

std::string_view after(std::string_view text, char mark) {
    const size_t found = text.find(mark);
    return found == std::string_view::npos ? std::string_view() : text.substr(found + 1);
}

std::string_view before(std::string_view text, std::string_view marks) {
    return text.substr(0, text.find_first_of(marks));
}

}  // namespace

VguiClasses vguiClasses(Platform platform) {
    VguiClasses classes;
    VguiClass* current = nullptr;
    std::ptrdiff_t inherited = 0;
    for (const std::string_view word : wordsOf(kClasses)) {
        if (const std::string_view rest = after(word, ':'); !rest.empty()) {
            current = &classes[before(word, ":")];
            if (const std::string_view base = before(rest, ":"); !base.empty()) *current = classes.at(base);
            current->size = std::stoi(std::string(after(rest, ':')));
            inherited = std::ssize(current->methods);
        } else if (word.starts_with('@')) {
            current->members.emplace_back(std::stoi(std::string(word.substr(1))), after(word, '>'));
        } else if (platform == Platform::Linux || !word.ends_with('?')) {
            const VguiMethod method{std::string(before(word, "(>?")),
                                    std::string(before(after(word, '('), ")")), after(word, '>')};
            auto& methods = current->methods;
            // MSVC puts a function before the first of its overloads.
            const auto overload =
                std::ranges::find(methods.begin() + inherited, methods.end(), method.name, &VguiMethod::name);
            methods.insert(platform == Platform::Windows ? overload : methods.end(), method);
        }
    }
    return classes;
}

}  // namespace fl::x86

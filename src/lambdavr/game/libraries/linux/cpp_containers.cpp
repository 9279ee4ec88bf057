// The parts of std::map, std::list and std::unordered_map that are not in their headers.
#include <algorithm>

#include "lambdavr/game/libraries/linux/linux.h"

namespace fl::x86 {
namespace {

// The headers never look at a tree's colours, so we balance it as a treap, with priorities from the nodes'
// addresses. The header's parent is the root, and its children are the first node and the last.
enum Side : uint32_t { kParent = 4, kLeft = 8, kRight = 12 };
constexpr uint32_t kBlack = 1;  // Only the header is red.

Side opposite(Side side) {
    return side == kLeft ? kRight : kLeft;
}

uint32_t priority(Address node) {
    const uint32_t mixed = node * 0x9e3779b1;
    return (mixed ^ mixed >> 15) * 0x85ebca6b;
}

Address furthest(Address node, Side side) {
    while (load(node + side)) node = load(node + side);
    return node;
}

bool isHeader(Address node) {
    return load(node) != kBlack;
}

template <Side Way>
Address neighbour(Address node) {
    if (isHeader(node)) return load(node + kRight);
    if (load(node + Way)) return furthest(load(node + Way), opposite(Way));
    Address parent = load(node + kParent);
    while (!isHeader(parent) && node == load(parent + Way))
        node = std::exchange(parent, load(parent + kParent));
    return parent;
}

void replace(Address node, Address with) {
    const Address parent = load(node + kParent);
    store(parent + (isHeader(parent) ? kParent : load(parent + kLeft) == node ? kLeft : kRight), with);
    if (with) store(with + kParent, parent);
}

void attach(Address parent, Side side, Address child) {
    store(parent + side, child);
    if (child) store(child + kParent, parent);
}

void rotateUp(Address node) {
    const Address parent = load(node + kParent);
    const Side side = load(parent + kLeft) == node ? kLeft : kRight;
    replace(parent, node);
    attach(parent, side, load(node + opposite(side)));
    attach(node, opposite(side), parent);
}

void insert(bool left, Address node, Address parent, Address header) {
    store(node, std::array{kBlack, parent, 0U, 0U});
    if (parent == header) return store(header + kParent, std::array{node, node, node});
    const Side side = left ? kLeft : kRight;
    store(parent + side, node);
    if (load(header + side) == parent) store(header + side, node);
    while (load(node + kParent) != header && priority(node) > priority(load(node + kParent))) rotateUp(node);
}

Address erase(Address node, Address header) {
    while (load(node + kLeft) && load(node + kRight))
        rotateUp(std::ranges::max(load(node + kLeft), load(node + kRight), {}, priority));
    replace(node, load(node + kLeft) | load(node + kRight));
    const Address root = load(header + kParent);
    for (const Side side : {kLeft, kRight}) store(header + side, root ? furthest(root, side) : header);
    return node;
}

// A list's node starts with its next and its previous.
void join(Address first, Address second) {
    store(first, second);
    store(second + 4, first);
}

void defineLists(Process& process) {
    process.define("_ZNSt8__detail15_List_node_base7_M_hookEPS0_ _ZNSt15_List_node_base4hookEPS_",
                   [](Address node, Address before) {
                       join(load(before + 4), node);
                       join(node, before);
                   });
    process.define("_ZNSt8__detail15_List_node_base9_M_unhookEv _ZNSt15_List_node_base6unhookEv",
                   [](Address node) { join(load(node + 4), load(node)); });
    process.define("_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_",
                   [](Address before, Address first, Address end) {
                       if (before == end) return;
                       const Address last = load(end + 4);
                       join(load(first + 4), end);
                       join(load(before + 4), first);
                       join(last, before);
                   });
}

// A table's policy holds its greatest load, and the size at which it next grows. Odd counts serve for primes.
uint32_t chooseBuckets(Address policy, uint32_t least) {
    const uint32_t count = std::max(least, 13U) | 1;
    store(policy + 4, count);
    return count;
}

uint32_t hashBytes(const char* bytes, uint32_t size) {
    return static_cast<uint32_t>(std::hash<std::string_view>()({bytes, size}));
}

}  // namespace

void defineCppContainers(Process& process) {
    process.define(
        "_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base _ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base",
        neighbour<kRight>);
    process.define(
        "_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base _ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base",
        neighbour<kLeft>);
    process.define("_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_", insert);
    process.define("_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_", erase);
    defineLists(process);
    process.define("_ZSt11_Hash_bytesPKvjj", hashBytes);
    process.define("_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEj", chooseBuckets);
    process.define(
        "_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEjjj",
        [](Address result, Address policy, uint32_t buckets, uint32_t size, uint32_t more, Call& call) {
            const bool grows = size + more > load(policy + 4);
            store(result, std::array{uint32_t{grows},
                                     grows ? chooseBuckets(policy, std::max(size + more, 2 * buckets)) : 0});
            call.pop(4);
            return result;
        });
}

}  // namespace fl::x86

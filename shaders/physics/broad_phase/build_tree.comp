#version 460
#extension GL_GOOGLE_include_directive : require
// Builds the tree and its boxes from the leaves up, in one pass (Apetrei, "Fast and Simple Agglomerative LBVH
// Construction", 2014). Of the two children that reach a split, the first stops and the second carries on for both, so
// nobody waits, and the tree is the same whichever comes first.
#include "step.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) coherent buffer SharedNodes { TreeNode at[]; };

uint KeyDifference(uint split) { return leaves.at[split].key ^ leaves.at[split + 1u].key; }

// Whether the leaves at one split are more alike than those at another. Their indices tell equal keys apart.
bool IsFiner(uint split, uint other) {
    uint here = KeyDifference(split);
    uint there = KeyDifference(other);
    return here != there ? here < there : (split ^ (split + 1u)) < (other ^ (other + 1u));
}

void main() {
    uint firstLeaf;
    if (!TakeItem(firstLeaf)) return;
    SharedNodes tree = SharedNodes(nodes);
    TreeNode node = TreeNode(bounds.at[leaves.at[firstLeaf].value], kNone, firstLeaf);
    uint finalLeaf = frame.bodyCount - 1u;
    while (firstLeaf > 0u || node.lastLeaf < finalLeaf) {
        bool onLeft = firstLeaf == 0u || (node.lastLeaf < finalLeaf && IsFiner(node.lastLeaf, firstLeaf - 1u));
        uint split = onLeft ? node.lastLeaf : firstLeaf - 1u;
        uint index = 2u * split + uint(!onLeft);
        tree.at[index] = node;

        memoryBarrierBuffer();
        uint siblingsFirstLeaf = atomicExchange(firstArrivals.at[split], firstLeaf);
        if (siblingsFirstLeaf == kNone) return;
        memoryBarrierBuffer();

        TreeNode sibling = tree.at[index ^ 1u];
        node = TreeNode(Union(node.box, sibling.box), split, max(node.lastLeaf, sibling.lastLeaf));
        firstLeaf = min(firstLeaf, siblingsFirstLeaf);
    }
}

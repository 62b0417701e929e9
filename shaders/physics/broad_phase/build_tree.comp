#version 460
#extension GL_GOOGLE_include_directive : require
// Builds the tree and its boxes from the leaves up, in one pass (Apetrei, "Fast and Simple Agglomerative LBVH
// Construction", 2014). Of the two children that reach a split, the first stops and the second carries on for both, so
// nobody waits, and the tree is the same whichever comes first.
#include "step.glsl"

CAIRN_POINTER_TO coherent buffer SharedNodes { TreeNode at[]; };

uint KeyDifference(uint split) { return leaves.at[split].key ^ leaves.at[split + 1u].key; }

// Whether the leaves at one split are more alike than those at another. Their indices tell equal keys apart.
bool IsFiner(uint split, uint other) {
    uint here = KeyDifference(split);
    uint there = KeyDifference(other);
    return here != there ? here < there : (split ^ (split + 1u)) < (other ^ (other + 1u));
}

bool IsRoot(TreeNode node, uint firstLeaf) { return firstLeaf == 0u && node.lastLeaf + 1u == frame.bodyCount; }

// Where the node goes: beside whichever of the splits at its two ends is finer.
uint IndexOf(TreeNode node, uint firstLeaf) {
    bool onLeft = firstLeaf == 0u || (node.lastLeaf + 1u < frame.bodyCount && IsFiner(node.lastLeaf, firstLeaf - 1u));
    return onLeft ? 2u * node.lastLeaf : 2u * firstLeaf - 1u;
}

// The workgroup climbs in step, because lavapipe needs every invocation to reach each memory barrier.
shared uint highestLevel;

void main() {
    SharedNodes tree = SharedNodes(nodes);
    uint firstLeaf;
    bool climbing = TakeItem(firstLeaf) && frame.bodyCount > 1u;
    TreeNode node;
    if (climbing) node = TreeNode(bounds.at[leaves.at[firstLeaf].value], kNone, firstLeaf);
    if (gl_LocalInvocationIndex == 0u) highestLevel = 0u;
    barrier();

    for (uint level = 0u; level <= atomicMax(highestLevel, 0u); ++level) {
        uint index = climbing ? IndexOf(node, firstLeaf) : kNone;
        if (climbing) tree.at[index] = node;
        memoryBarrierBuffer();
        uint siblingsFirstLeaf = climbing ? atomicExchange(firstArrivals.at[index / 2u], firstLeaf) : kNone;
        memoryBarrierBuffer();

        climbing = siblingsFirstLeaf != kNone;
        if (climbing) {
            TreeNode sibling = tree.at[index ^ 1u];
            node = TreeNode(Union(node.box, sibling.box), index / 2u, max(node.lastLeaf, sibling.lastLeaf));
            firstLeaf = min(firstLeaf, siblingsFirstLeaf);
            climbing = !IsRoot(node, firstLeaf);
        }
        if (climbing) atomicMax(highestLevel, level + 1u);
        barrier();
    }
}

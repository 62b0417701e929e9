// A walk of the tree needs no stack: whatever comes after a node is the node on the right of the split at its last
// leaf.

uint NodeAfter(uint leaf) { return leaf + 1u < frame.bodyCount ? 2u * leaf + 1u : kNone; }
uint NextNode(TreeNode node, bool descends) {
    return descends && node.split != kNone ? 2u * node.split : NodeAfter(node.lastLeaf);
}

// A walk of the whole tree starts at node 0, which is the first leaf. With only one body, that is not stored.
TreeNode NodeAt(uint index) {
    if (index == 0u) return TreeNode(bounds.at[leaves.at[0].value], kNone, 0u);
    return nodes.at[index];
}

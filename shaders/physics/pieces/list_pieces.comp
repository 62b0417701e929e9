#version 460
#extension GL_GOOGLE_include_directive : require
// Searches again, and writes each pair's pieces where the scan of their counts says, if they all fit.
#include "step.glsl"

#include "pieces/meeting.glsl"
#include "pieces/search.glsl"

void FoundPieces(uint contact, uint earlier, Meeting meeting, uint probePiece, uint groundPiece) {
    uint index = pieceOffsets.at[contact] + earlier;
    piecePairs.at[index].contact = contact;
    piecePairs.at[index].probe = meeting.probe;
    piecePairs.at[index].ground = meeting.ground;
    piecePairs.at[index].probePiece = probePiece;
    piecePairs.at[index].groundPiece = groundPiece;
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    uint total = pieceOffsets.at[frame.room.contacts];
    bool fits = total <= frame.room.piecePairs;
    if (index == 0u) {
        tally.wanted.piecePairs = total;
        tally.launches[kEachPiecePair] = LaunchOver(0u, fits ? total : 0u, kGroupSize);
    }
    if (fits && pieceOffsets.at[index + 1u] > pieceOffsets.at[index]) SearchPieces(index, Meet(contacts.at[index]));
}

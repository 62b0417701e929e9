// How the coordinates of a bundle of joints answer to impulses along each other.

// One for each coordinate of a bundle. The rest are never set or read.
using Values = std::array<Real, kCoordinateCount>;

// A square matrix of so many coordinates, by rows. It begins by giving speeds for impulses.
struct CouplingMatrix {
    Real* entries;
    uint size;

    CAIRN_HOT_FN Real& operator()(uint row, uint column) const { return entries[row * size + column]; }

    [[nodiscard]] CAIRN_HOT_FN Real RowTimes(uint row, const Values& inputs) const {
        Real sum = (*this)(row, 0) * inputs[0];
        for (uint column = 1; column < size; ++column) sum = sum + (*this)(row, column) * inputs[column];
        return sum;
    }

    // Swaps one coordinate's input and output, so that it is given a speed and answers with an impulse (the principal
    // pivot transform). Once that is done for every lock, the rest is their Schur complement.
    CAIRN_HOT_FN void Exchange(uint pivot, Real least, Mask lanes) const {
        const CouplingMatrix& m = *this;
        const Real inverse = Select(lanes, 1.0f / Max(m(pivot, pivot), least), 0.0f);
        for (uint row = 0; row < size; ++row) {
            if (row == pivot) continue;
            const Real factor = m(row, pivot) * inverse;
            for (uint column = 0; column < size; ++column) {
                if (column != pivot) m(row, column) = m(row, column) - factor * m(pivot, column);
            }
            m(row, pivot) = Select(lanes, factor, m(row, pivot));
        }
        for (uint column = 0; column < size; ++column) {
            m(pivot, column) = Select(lanes, column == pivot ? inverse : -m(pivot, column) * inverse, m(pivot, column));
        }
    }
};

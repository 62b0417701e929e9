// What the passes that work on any array are told. The includer defines CAIRN_POINTER(Type).

struct ScanConstants {
    CAIRN_POINTER(uint) values;  // `count` of them, and room for their total
    CAIRN_POINTER(uint) tileSums;
    uint count;
};

struct SortConstants {
    CAIRN_POINTER(SortEntry) from;
    CAIRN_POINTER(SortEntry) to;
    CAIRN_POINTER(uint) digitOffsets;  // by digit, then by tile
    uint count;
    uint shift;  // of the digit within the key
};

var classripple_1_1Buffer =
[
    [ "Buffer", "classripple_1_1Buffer.html#a439b1b6a91cb11bb20ed91ed09aff34b", null ],
    [ "Buffer", "classripple_1_1Buffer.html#a4fc39d5bfcb99c523b74c0f8beeebaad", null ],
    [ "operator+=", "classripple_1_1Buffer.html#ae2460790ab64d81e1cb0ddf023b79e76", null ],
    [ "operator[]", "classripple_1_1Buffer.html#a3d1777f39971eb4e85fa8007725f247c", null ],
    [ "operator[]", "classripple_1_1Buffer.html#aac3d48c425e3ffa7073e5185e5d435c7", null ],
    [ "size", "classripple_1_1Buffer.html#a0eb7633893e0e9e8eaf441ceeb77c000", null ],
    [ "transform", "classripple_1_1Buffer.html#a034ce5017019647128940ff105b5f2a1", null ],
    [ "operator==", "classripple_1_1Buffer.html#a47ebbe1e1271743659f54a9b0492384a", null ],
    [ "samples_", "classripple_1_1Buffer.html#a4f1cf74872cb3697002f8ba495af0c34", null ]
];